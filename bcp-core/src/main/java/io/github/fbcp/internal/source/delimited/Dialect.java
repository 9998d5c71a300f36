package io.github.fbcp.internal.source.delimited;

import org.jspecify.annotations.Nullable;

/**
 * How fields and rows end.
 *
 * @param quote empty for none
 * @param rowTerminator null for any of LF, CRLF and CR
 */
record Dialect(String delimiter, String quote, @Nullable String rowTerminator) {

  /** Whether the byte before a position tells if a field starts there. */
  boolean isSimple() {
    return rowTerminator == null && delimiter.length() == 1 && delimiter.charAt(0) < 0x80;
  }
}
