/** Reads the local warehouse's closed set of T-SQL into a syntax tree, and refuses the rest. */
package io.github.fbcp.local.sql;
