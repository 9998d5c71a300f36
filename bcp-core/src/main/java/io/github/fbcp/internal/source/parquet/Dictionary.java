package io.github.fbcp.internal.source.parquet;

/** A chunk's distinct values, decoded once. */
final class Dictionary {
  private final long[] values;
  private final byte[] bytes;

  /** Keeps the page's array. */
  Dictionary(LeafType type, Bytes page, int size) {
    // Two booleans fit in a byte. Nothing else is as small.
    if (size < 0 || size > Math.max(page.remaining(), 2)) {
      throw Refusals.corrupt("a dictionary claims more values than it has room for");
    }
    values = new long[size];
    new PlainValues(type, page).read(values, size);
    bytes = page.array;
  }

  /** The values of a page that holds indexes into this dictionary. */
  Values lookUp(Bytes page) {
    Runs indexes = new Runs(page, page.readByte());
    return new Values() {
      @Override
      public void read(long[] into, int count) {
        indexes.read(into, count);
        for (int i = 0; i < count; i++) {
          if (into[i] >= values.length) {
            throw Refusals.corrupt("a page refers to a value that its dictionary lacks");
          }
          into[i] = values[(int) into[i]];
        }
      }

      @Override
      public byte[] bytes() {
        return bytes;
      }
    };
  }
}
