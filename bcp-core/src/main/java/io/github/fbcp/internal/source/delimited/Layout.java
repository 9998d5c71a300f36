package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.source.SourceColumn;
import java.util.List;

/**
 * What the start of a file shows about the rest.
 *
 * @param fewestFields the fields in a row, at least; past the columns they must be empty
 * @param headerStart the offset of the header, or of the data if there is none
 * @param headerEnd the offset of the header's terminator
 * @param dataStart the offset of the first row of data
 * @param linesBeforeData the lines before that offset
 * @param titleLines the lines that were passed over to reach the header
 * @param doubtfulHeader whether the header could be a row of data
 * @param decimalCommas whether the delimiter or some value suggests that commas mark fractions
 */
record Layout(
    Dialect dialect,
    List<SourceColumn> columns,
    int fewestFields,
    int mostFields,
    int headerStart,
    int headerEnd,
    int dataStart,
    int linesBeforeData,
    int titleLines,
    boolean doubtfulHeader,
    boolean decimalCommas) {}
