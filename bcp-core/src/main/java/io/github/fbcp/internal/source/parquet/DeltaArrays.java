package io.github.fbcp.internal.source.parquet;

/** The DELTA_LENGTH_BYTE_ARRAY encoding: all the lengths, and then all the bytes. */
final class DeltaArrays implements Values {
  private final DeltaIntegers lengths;
  private final long longest;
  private final Bytes page;

  DeltaArrays(Bytes page, int mostValues) {
    lengths = new DeltaIntegers(page.copy(), Integer.BYTES, mostValues);
    longest = DeltaIntegers.skipLengths(page, mostValues);
    this.page = page;
  }

  long longest() {
    return longest;
  }

  @Override
  public void read(long[] into, int count) {
    for (int i = 0; i < count; i++) {
      int length = (int) lengths.next();
      into[i] = Values.range(page.take(length), length);
    }
  }

  @Override
  public byte[] bytes() {
    return page.array;
  }
}
