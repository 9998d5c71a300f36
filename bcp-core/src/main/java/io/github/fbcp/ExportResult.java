package io.github.fbcp;

import java.time.Duration;
import java.util.List;

/**
 * What an export did.
 *
 * @param bytes the size of the data file
 * @param notices what the user should know about the file, in sentences
 */
public record ExportResult(long rows, long bytes, Duration elapsed, List<String> notices) {}
