package io.github.fbcp.local.type;

import org.jspecify.annotations.Nullable;

/** T-SQL's rules for the types of results, and the sizes of types. */
public final class TypeRules {
  public static final int MAX_PRECISION = 38;

  private TypeRules() {}

  /** The {@code max_length} of the catalog views: -1 for max. */
  public static int maxBytes(SqlType type) {
    int timeBytes = timeBytes(type);
    return switch (type.kind()) {
      case BIT, TINYINT -> 1;
      case SMALLINT -> 2;
      case DATE -> 3;
      case INT, REAL, SMALLMONEY, SMALLDATETIME -> 4;
      case BIGINT, FLOAT, MONEY, DATETIME -> 8;
      case UNIQUEIDENTIFIER, TEXT, NTEXT, IMAGE -> 16;
      case DECIMAL, NUMERIC ->
          type.precision() <= 9 ? 5 : type.precision() <= 19 ? 9 : type.precision() <= 28 ? 13 : 17;
      case TIME -> timeBytes;
      case DATETIME2 -> timeBytes + 3;
      case DATETIMEOFFSET -> timeBytes + 5;
      case NCHAR, NVARCHAR -> type.isMax() ? SqlType.MAX : 2 * type.length();
      case CHAR, VARCHAR, BINARY, VARBINARY, TIMESTAMP, XML, GEOMETRY, GEOGRAPHY -> type.length();
      case HIERARCHYID -> 892;
      case SQL_VARIANT -> 8016;
    };
  }

  /** The bytes that the time of day takes in a time, datetime2 or datetimeoffset. */
  public static int timeBytes(SqlType type) {
    return type.scale() <= 2 ? 3 : type.scale() <= 4 ? 4 : 5;
  }

  /** The bytes that a text or binary value takes in a column of this type. */
  public static int byteLength(Object value, SqlType type) {
    return value instanceof byte[] bytes ? bytes.length : Texts.byteLength((String) value, type);
  }

  /** The longest length that a kind can declare, short of max. */
  public static int longest(Kind kind) {
    return kind.isUnicode() ? 4000 : 8000;
  }

  /** The type in which two values meet. Text takes the collation of the first. */
  public static SqlType common(SqlType a, SqlType b) {
    SqlType higher = a.kind().compareTo(b.kind()) >= 0 ? a : b;
    Kind kind = higher.kind();
    if (a.equals(b)) {
      return a;
    }
    if (a.kind().hasLength() && b.kind().hasLength()) {
      int length = a.isMax() || b.isMax() ? SqlType.MAX : Math.max(a.length(), b.length());
      return varying(kind, length, a.kind().isText() ? a.collation() : b.collation());
    }
    if (kind.isDecimalProper() && isExact(a) && isExact(b)) {
      int whole = Math.max(wholeDigits(a), wholeDigits(b));
      int scale = Math.min(Math.max(a.scale(), b.scale()), MAX_PRECISION - whole);
      return new SqlType(kind, 0, whole + scale, scale, null);
    }
    if (kind.hasFraction()) {
      return SqlType.temporal(
          kind,
          a.kind().isTemporal() && b.kind().isTemporal()
              ? Math.max(a.scale(), b.scale())
              : higher.scale());
    }
    return higher;
  }

  /** The varchar, nvarchar or varbinary that goes with a kind; max if the length needs it. */
  public static SqlType varying(Kind kind, int length, @Nullable Collation collation) {
    Kind varying = kind.isUnicode() ? Kind.NVARCHAR : kind.isText() ? Kind.VARCHAR : Kind.VARBINARY;
    boolean max = length == SqlType.MAX || length > longest(kind);
    return new SqlType(varying, max ? SqlType.MAX : Math.max(1, length), 0, 0, collation);
  }

  /** The type of a result that is built of text or bytes. Only an operand can make it max. */
  public static SqlType built(SqlType common, int length) {
    return varying(
        common.kind(),
        common.isMax() ? SqlType.MAX : Math.min(length, longest(common.kind())),
        common.collation());
  }

  /** The type of {@code a operator b}, for numbers. */
  public static SqlType arithmetic(char operator, SqlType a, SqlType b) {
    SqlType common = common(a, b);
    if (!common.kind().isDecimalProper()) {
      return common;
    }
    int scale =
        switch (operator) {
          case '*' -> a.scale() + b.scale();
          case '/' -> Math.max(6, a.scale() + b.precision() + 1);
          default -> Math.max(a.scale(), b.scale());
        };
    int whole =
        switch (operator) {
          case '*' -> wholeDigits(a) + wholeDigits(b) + 1;
          case '/' -> wholeDigits(a) + b.scale();
          case '%' -> Math.min(wholeDigits(a), wholeDigits(b));
          default -> Math.max(wholeDigits(a), wholeDigits(b)) + 1;
        };
    if (whole + scale > MAX_PRECISION) {
      scale =
          operator == '*' || operator == '/'
              ? Math.max(MAX_PRECISION - whole, Math.min(scale, 6))
              : Math.min(scale, MAX_PRECISION - whole + 1);
    }
    return new SqlType(common.kind(), 0, Math.min(MAX_PRECISION, whole + scale), scale, null);
  }

  public static boolean isExact(SqlType type) {
    return type.precision() > 0;
  }

  public static int wholeDigits(SqlType type) {
    return type.precision() - type.scale();
  }
}
