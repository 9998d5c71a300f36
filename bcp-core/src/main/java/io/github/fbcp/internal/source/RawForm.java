package io.github.fbcp.internal.source;

/**
 * What a file of some of a part's rows needs to be read as the part was.
 *
 * @param extension such as "csv"
 * @param header what goes before the first row, with its terminator
 */
@SuppressWarnings("ArrayRecordComponent")
public record RawForm(String extension, byte[] header, byte[] terminator) {}
