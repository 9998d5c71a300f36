package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.source.SourceColumn;
import java.util.List;

/**
 * What the start of a file shows about the rest.
 *
 * @param fewestFields the fields in a row, at least; past the columns they must be empty
 * @param headerStart the offset of the header, or of the data if there is none
 * @param dataStart the offset of the first row of data
 * @param linesBeforeData the lines before that offset
 * @param titleLines the lines that were passed over to reach the header
 */
record Layout(
    Dialect dialect,
    List<SourceColumn> columns,
    int fewestFields,
    int mostFields,
    int headerStart,
    int dataStart,
    int linesBeforeData,
    int titleLines) {}
