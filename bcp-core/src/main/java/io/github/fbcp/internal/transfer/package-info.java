/**
 * The steps by which batches reach the target, and their settling after a fault. Every front end
 * commits through them.
 */
package io.github.fbcp.internal.transfer;
