package io.github.fbcp.local.type;

import java.util.Locale;
import java.util.UUID;

/** Converts values from one type to another, as SQL Server does. */
public record Conversion(SqlType from, SqlType to, Mode mode, int style) {
  /** Why a value is converted, which decides what is allowed and what happens to long text. */
  public enum Mode {
    /** CAST or CONVERT: text is cut to fit. */
    EXPLICIT,
    /** An operand or a variable: fewer pairs of types are allowed. */
    IMPLICIT,
    /** A value for a column: text that does not fit is an error. */
    STORE
  }

  /** Refuses a pair of types that no value can pass between. */
  public Conversion {
    Kind source = from.kind();
    Kind target = to.kind();
    if (!possible(source, target)) {
      throw mode == Mode.EXPLICIT
          ? new SqlError(
              529,
              "Explicit conversion from data type "
                  + source.sqlName()
                  + " to "
                  + target.sqlName()
                  + " is not allowed.")
          : new SqlError(
              206,
              "Operand type clash: "
                  + source.sqlName()
                  + " is incompatible with "
                  + target.sqlName());
    }
    if (mode != Mode.EXPLICIT && target.isBinary() && source.isText()) {
      throw new SqlError(
          257,
          "Implicit conversion from data type "
              + source.sqlName()
              + " to "
              + target.sqlName()
              + " is not allowed. Use the CONVERT function to run this query.");
    }
  }

  public Conversion(SqlType from, SqlType to, Mode mode) {
    this(from, to, mode, 0);
  }

  private static boolean possible(Kind from, Kind to) {
    if (to == Kind.SQL_VARIANT || from == Kind.SQL_VARIANT) {
      return from == to;
    }
    if (from == to || from.isText()) {
      return true;
    }
    if (to.isText()) {
      return from != Kind.IMAGE && !from.isClr();
    }
    if (from.isTemporal()) {
      return to.isTemporal()
          && !(from == Kind.DATE && to == Kind.TIME)
          && !(from == Kind.TIME && to == Kind.DATE);
    }
    if (from.isNumber() || from == Kind.BIT) {
      return to.isNumber() || to == Kind.BIT || (from.isInteger() && to.isBinary());
    }
    if (from.isBinary()) {
      return to.isBinary() || to.isInteger() || to == Kind.UNIQUEIDENTIFIER;
    }
    return from == Kind.UNIQUEIDENTIFIER && to.isBinary();
  }

  /** Converts a value that is not NULL. */
  public Object apply(Object value) {
    Kind target = to.kind();
    if (target.isText() || target == Kind.XML) {
      return toText(value);
    }
    if (target.isBinary()) {
      return Binaries.fit(value, this);
    }
    if (target.isTemporal()) {
      return Temporals.convert(value, to);
    }
    if (target == Kind.UNIQUEIDENTIFIER) {
      return Binaries.toGuid(value);
    }
    return Numbers.convert(value, from, to);
  }

  private String toText(Object value) {
    if (value instanceof String text) {
      return Texts.fit(text, to, mode != Mode.STORE);
    }
    if (value instanceof byte[] bytes) {
      return Texts.fit(Binaries.toText(bytes, to, style), to, mode != Mode.STORE);
    }
    if (from.kind().isTemporal()) {
      return Texts.fit(Temporals.format(value, from, style), to, mode != Mode.STORE);
    }
    String text =
        value instanceof UUID guid
            ? guid.toString().toUpperCase(Locale.ROOT)
            : Numbers.format(value, from, style);
    if (!to.isMax() && text.length() > to.length()) {
      throw Numbers.overflow(to);
    }
    return Texts.fit(text, to, false);
  }
}
