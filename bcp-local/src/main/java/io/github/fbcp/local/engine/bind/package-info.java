/**
 * Resolves names and types in a syntax tree, and writes it as DuckDB SQL over generated names.
 * DuckDB joins, groups and sorts; conversions, arithmetic and functions call back into Java.
 */
package io.github.fbcp.local.engine.bind;
