package io.github.fbcp.internal.source.file;

import io.github.fbcp.FileFormat;
import io.github.fbcp.internal.source.delimited.TextOptions;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about every file of a source.
 *
 * @param format null to tell from each file
 */
public record FileOptions(@Nullable FileFormat format, TextOptions text) {}
