/**
 * Rows from other databases. PostgreSQL's come through its binary COPY, and all others as objects
 * from a result set, each fetched with the getter that keeps it exact on that driver.
 */
package io.github.fbcp.internal.source.jdbc;
