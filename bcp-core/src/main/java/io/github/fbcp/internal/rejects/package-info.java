/**
 * Rows that were set aside: a journal that keeps step with the commits, and the files that people
 * get of it.
 */
package io.github.fbcp.internal.rejects;
