package io.github.fbcp;

/**
 * How far a load has come.
 *
 * @param rows the rows sent, committed or not
 * @param sourceBytes how much of the source they stand for
 * @param totalSourceBytes the size of the source, or -1 if that is not known
 */
public record Progress(long rows, long sourceBytes, long totalSourceBytes) {}
