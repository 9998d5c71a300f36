package io.github.fbcp.internal.source.file;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is read by the array. */
abstract class BulkInput extends InputStream {
  @Override
  public final int read() throws IOException {
    byte[] one = new byte[1];
    return readNBytes(one, 0, 1) == 1 ? one[0] & 0xFF : -1;
  }

  @Override
  public final int read(byte[] to, int offset, int length) throws IOException {
    return length == 0 ? 0 : readSome(to, offset, length);
  }

  /** Reads at least one byte, or returns -1 at the end. */
  abstract int readSome(byte[] to, int offset, int length) throws IOException;
}
