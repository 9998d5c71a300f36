/** Writes a table or a query to a data file of bcp, in any layout that can be read back. */
package io.github.fbcp.internal.export;
