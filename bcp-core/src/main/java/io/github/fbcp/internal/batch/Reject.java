package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.RawForm;

/**
 * A row that was set aside.
 *
 * @param raw the row as the source has it, to be written in that form
 */
@SuppressWarnings("ArrayRecordComponent")
public record Reject(Failure why, byte[] raw, RawForm form) {}
