/**
 * Keeps tables in DuckDB, and gives them a warehouse's transactions.
 *
 * <p>A table is a list of immutable parts, as on Fabric. A write adds a part to DuckDB at once, but
 * only an immutable catalog says which parts count. So a snapshot is a catalog, a commit replaces
 * the catalog, and DuckDB's own row conflicts never arise.
 */
package io.github.fbcp.local.engine.store;
