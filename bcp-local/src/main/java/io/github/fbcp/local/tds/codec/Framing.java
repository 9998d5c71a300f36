package io.github.fbcp.local.tds.codec;

/** How the wire marks the end of a value, and a NULL. */
enum Framing {
  /** No length, and never NULL. */
  FIXED,
  /** One byte of length; 0 is NULL. */
  BYTE,
  /** Two bytes of length; 0xFFFF is NULL. */
  SHORT,
  /** Text, ntext and image: four bytes of length, which in a row follow a text pointer. */
  LONG,
  /** "Partially length-prefixed": a total of eight bytes, then chunks up to an empty one. */
  CHUNKED,
  /** A sql_variant: four bytes of length; 0 is NULL. */
  VARIANT;

  static final int SHORT_NULL = 0xFFFF;
  static final long CHUNKED_NULL = -1;
  static final long CHUNKED_UNKNOWN_TOTAL = -2;
}
