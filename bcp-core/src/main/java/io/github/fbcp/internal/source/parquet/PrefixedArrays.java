package io.github.fbcp.internal.source.parquet;

/** The DELTA_BYTE_ARRAY encoding: each value is a prefix of the one before, and its own suffix. */
final class PrefixedArrays implements Values {
  /** Shared prefixes let a small page stand for any number of bytes, so runs are kept to this. */
  private static final int RUN_BYTES = 32 << 10;

  private final DeltaIntegers prefixLengths;
  private final DeltaArrays suffixes;
  private final int width;
  private final int longestRun;
  private final byte[] joined;
  private int lastStart;
  private int lastLength;

  /** Takes the width of every value, or 0 if they vary. */
  PrefixedArrays(Bytes page, int width, int mostValues) {
    this.width = width;
    prefixLengths = new DeltaIntegers(page.copy(), Integer.BYTES, mostValues);
    long longestPrefix = DeltaIntegers.skipLengths(page, mostValues);
    suffixes = new DeltaArrays(page, mostValues);
    // Every byte of a value comes from some suffix.
    int longest = (int) Math.min(longestPrefix + suffixes.longest(), page.remaining());
    longestRun = Math.max(1, RUN_BYTES / Math.max(1, longest));
    joined = new byte[longestRun * longest + Bytes.SLACK];
  }

  @Override
  public int longestRun() {
    return longestRun;
  }

  @Override
  public void read(long[] into, int count) {
    suffixes.read(into, count);
    int start = 0;
    for (int i = 0; i < count; i++) {
      int prefix = (int) prefixLengths.next();
      int suffixStart = Values.start(into[i]);
      int suffix = Values.end(into[i]) - suffixStart;
      if (prefix < 0 || prefix > lastLength || (width > 0 && prefix + suffix != width)) {
        throw Refusals.corrupt("a value's prefix has an impossible length");
      }
      System.arraycopy(joined, lastStart, joined, start, prefix);
      System.arraycopy(suffixes.bytes(), suffixStart, joined, start + prefix, suffix);
      lastStart = start;
      lastLength = prefix + suffix;
      into[i] = Values.range(start, lastLength);
      start += lastLength;
    }
  }

  @Override
  public byte[] bytes() {
    return joined;
  }
}
