package io.github.fbcp.internal.source.parquet;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a page's values, a run at a time. Each becomes a long: an integer itself, a float its
 * bits, and anything else its {@link #range} in {@link #bytes}.
 */
interface Values {
  /** Fills the start of the array. */
  void read(long[] into, int count);

  /** What the ranges of the last run point into. */
  byte[] bytes();

  /** How long a run may be. */
  default int longestRun() {
    return Integer.MAX_VALUE;
  }

  /** Takes the page's count of entries, which its values cannot outnumber. */
  static Values of(
      Encoding encoding, LeafType type, Bytes page, int entries, @Nullable Dictionary dictionary) {
    Type physical = type.physical();
    boolean suitsType =
        switch (encoding) {
          case PLAIN, PLAIN_DICTIONARY, RLE_DICTIONARY -> true;
          case RLE -> physical == Type.BOOLEAN;
          case DELTA_BINARY_PACKED -> physical == Type.INT32 || physical == Type.INT64;
          case DELTA_LENGTH_BYTE_ARRAY -> physical == Type.BYTE_ARRAY;
          case DELTA_BYTE_ARRAY ->
              physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY;
          case BYTE_STREAM_SPLIT -> type.width() > 0;
          case BIT_PACKED -> false;
        };
    if (!suitsType) {
      throw Refusals.corrupt("a page has " + physical + " values in the encoding " + encoding);
    }
    return switch (encoding) {
      case PLAIN -> new PlainValues(type, page);
      case RLE -> new Runs(page.section(page.readInt()), 1);
      case DELTA_BINARY_PACKED -> new DeltaIntegers(page, type.width(), entries);
      case DELTA_LENGTH_BYTE_ARRAY -> new DeltaArrays(page, entries);
      case DELTA_BYTE_ARRAY -> new PrefixedArrays(page, type.width(), entries);
      case BYTE_STREAM_SPLIT -> PlainValues.ofStreams(type, page);
      default -> {
        if (dictionary == null) {
          throw Refusals.corrupt("a page refers to a dictionary that is missing");
        }
        yield dictionary.lookUp(page);
      }
    };
  }

  static long range(int start, int length) {
    return (long) start << 32 | (start + length);
  }

  static int start(long range) {
    return (int) (range >>> 32);
  }

  static int end(long range) {
    return (int) range;
  }
}
