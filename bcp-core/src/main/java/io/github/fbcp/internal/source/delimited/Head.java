package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Pace;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The first bytes of a text, padded for the scanner.
 *
 * @param whole whether they are all of it
 */
@SuppressWarnings("ArrayRecordComponent")
record Head(byte[] bytes, int size, boolean whole, Pace pace) {
  private static final int SMALL_FILE = 32 << 10;
  private static final int FIRST_SIZE = 256 << 10;
  private static final int LARGEST = 64 << 20;

  static Head read(InputStream in, Pace pace) throws IOException {
    Head none = new Head(new byte[0], 0, false, pace);
    if (pace == Pace.PROMPT) {
      return none.extended(in, FIRST_SIZE);
    }
    // In two steps, since clearing a large array costs a small file more than reading it.
    Head start = none.extended(in, SMALL_FILE);
    return start.whole ? start : start.extended(in, FIRST_SIZE - SMALL_FILE);
  }

  /** Reads on, for a text whose first row is very long. */
  Head longer(InputStream in) throws IOException {
    if (size >= LARGEST) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED, "the first row is longer than the limit of 64 MB");
    }
    return extended(in, Math.max(size, FIRST_SIZE));
  }

  private Head extended(InputStream in, int wanted) throws IOException {
    byte[] all = Arrays.copyOf(bytes, size + wanted + FieldScanner.PADDING);
    int count = pace.read(in, all, size, wanted);
    return new Head(all, size + count, pace.metEnd(count, wanted), pace);
  }

  /** Whether no later bytes belong to the scanner's row. */
  boolean holdsAllOf(FieldScanner row) {
    return whole || row.isComplete() || (pace == Pace.PROMPT && row.isTerminated());
  }
}
