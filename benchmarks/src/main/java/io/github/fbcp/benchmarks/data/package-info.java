/** Seeded rows in several shapes, and the files that hold them. */
package io.github.fbcp.benchmarks.data;
