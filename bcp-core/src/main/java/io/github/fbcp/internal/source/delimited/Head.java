package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * The first bytes of a text, padded for the scanner.
 *
 * @param whole whether they are all of it
 */
@SuppressWarnings("ArrayRecordComponent")
record Head(byte[] bytes, int size, boolean whole) {
  private static final int FIRST_SIZE = 256 << 10;
  private static final int LARGEST = 64 << 20;

  static Head read(InputStream in) throws IOException {
    return new Head(new byte[0], 0, false).extended(in, FIRST_SIZE);
  }

  /** Reads on, for a text whose first row is very long. */
  Head longer(InputStream in) throws IOException {
    if (size >= LARGEST) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED, "the first row is longer than the limit of 64 MB");
    }
    return extended(in, size);
  }

  private Head extended(InputStream in, int wanted) throws IOException {
    byte[] more = in.readNBytes(wanted);
    byte[] all = Arrays.copyOf(bytes, size + more.length + FieldScanner.PADDING);
    System.arraycopy(more, 0, all, size, more.length);
    return new Head(all, size + more.length, more.length < wanted);
  }
}
