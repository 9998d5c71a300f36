package io.github.fbcp.local.type;

import java.nio.charset.Charset;
import java.util.Locale;

/** Lengths, padding and comparison of text. */
public final class Texts {
  private Texts() {}

  /** The bytes that the text takes in a column of this type. */
  public static int byteLength(String text, SqlType type) {
    if (type.kind().isUtf16()) {
      return 2 * text.length();
    }
    return isAscii(text) ? text.length() : text.getBytes(type.textCollation().charset()).length;
  }

  public static String withoutTrailingBlanks(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** A form of the text that equals another's exactly when the collation calls them equal. */
  public static String key(String text, Collation collation) {
    String trimmed = withoutTrailingBlanks(text);
    return collation.ignoresCase() ? trimmed.toLowerCase(Locale.ROOT) : trimmed;
  }

  /** The text as a type holds it. A character outside its code page becomes a question mark. */
  static String fit(String value, SqlType type, boolean cut) {
    String text = isAscii(value) ? value : inRepertoire(value, type);
    if (type.isMax()) {
      return text;
    }
    int length = length(text, type);
    if (length > type.length()) {
      if (!cut && length(withoutTrailingBlanks(text), type) > type.length()) {
        throw truncated();
      }
      text = text.substring(0, Math.min(text.length(), type.length()));
      while (length(text, type) > type.length() || endsInsidePair(text)) {
        text = text.substring(0, text.length() - 1);
      }
      length = length(text, type);
    }
    boolean padded = type.kind() == Kind.CHAR || type.kind() == Kind.NCHAR;
    return padded && length < type.length() ? text + " ".repeat(type.length() - length) : text;
  }

  static SqlError truncated() {
    return new SqlError(8152, "String or binary data would be truncated.");
  }

  private static String inRepertoire(String text, SqlType type) {
    if (type.kind().isUtf16()) {
      if (text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
        throw SqlError.unsupported("text that holds half a surrogate pair");
      }
      return text;
    }
    Charset charset = type.textCollation().charset();
    return new String(text.getBytes(charset), charset);
  }

  private static int length(String text, SqlType type) {
    return type.kind().isUnicode() ? text.length() : byteLength(text, type);
  }

  private static boolean endsInsidePair(String text) {
    return !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        return false;
      }
    }
    return true;
  }
}
