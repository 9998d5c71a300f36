/** The third stage: encoded rows, in pooled chunks, cut into batches by their size in bytes. */
package io.github.fbcp.internal.batch;
