package io.github.fbcp.internal.source.json;

/**
 * Whole rows from the start of the array, followed by a zero byte and room to read a word.
 *
 * @param first whether it starts the text
 */
@SuppressWarnings("ArrayRecordComponent")
record Block(byte[] bytes, int size, Framing framing, boolean first, Ending ending) {
  static final int PADDING = 16;

  /** Why a block ends where it does. */
  enum Ending {
    ROW,
    TEXT,
    /** No row ends within the limit. */
    LIMIT
  }
}
