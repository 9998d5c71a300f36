package io.github.fbcp.local.type;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type as it is declared.
 *
 * @param length bytes, or UTF-16 units for nchar and nvarchar; {@link #MAX} for max, text, ntext,
 *     image, xml and CLR types; 0 for types without a length
 * @param precision decimal digits of an exact number; otherwise 0
 * @param scale digits after the point, of an exact number or of a second
 * @param collation present exactly when {@link Kind#isText()}
 */
public record SqlType(
    Kind kind, int length, int precision, int scale, @Nullable Collation collation) {
  public static final int MAX = -1;

  public static final SqlType BIT = of(Kind.BIT);
  public static final SqlType INT = of(Kind.INT);
  public static final SqlType BIGINT = of(Kind.BIGINT);
  public static final SqlType FLOAT = of(Kind.FLOAT);

  /** A type that takes no arguments and no collation, such as int, money, date, image or xml. */
  public static SqlType of(Kind kind) {
    return switch (kind) {
      case BIT -> new SqlType(kind, 0, 1, 0, null);
      case TINYINT -> new SqlType(kind, 0, 3, 0, null);
      case SMALLINT -> new SqlType(kind, 0, 5, 0, null);
      case INT -> new SqlType(kind, 0, 10, 0, null);
      case BIGINT -> new SqlType(kind, 0, 19, 0, null);
      case SMALLMONEY -> new SqlType(kind, 0, 10, 4, null);
      case MONEY -> new SqlType(kind, 0, 19, 4, null);
      case DATETIME -> temporal(kind, 3);
      case TIMESTAMP -> binary(kind, 8);
      case IMAGE, XML, HIERARCHYID, GEOMETRY, GEOGRAPHY -> new SqlType(kind, MAX, 0, 0, null);
      case REAL, FLOAT, DATE, SMALLDATETIME, UNIQUEIDENTIFIER, SQL_VARIANT ->
          new SqlType(kind, 0, 0, 0, null);
      default -> throw new IllegalArgumentException(kind.sqlName() + " takes arguments");
    };
  }

  public static SqlType text(Kind kind, int length, Collation collation) {
    return new SqlType(kind, length, 0, 0, collation);
  }

  public static SqlType binary(Kind kind, int length) {
    return new SqlType(kind, length, 0, 0, null);
  }

  public static SqlType decimal(int precision, int scale) {
    return new SqlType(Kind.DECIMAL, 0, precision, scale, null);
  }

  /** A time, datetime2 or datetimeoffset. */
  public static SqlType temporal(Kind kind, int scale) {
    return new SqlType(kind, 0, 0, scale, null);
  }

  public boolean isMax() {
    return length == MAX;
  }

  /** The collation of a text type. */
  public Collation textCollation() {
    return Objects.requireNonNull(collation, "only text has a collation");
  }

  /** The type as T-SQL writes it, without its collation. */
  @Override
  public String toString() {
    if (kind.hasLength()) {
      return kind.sqlName() + "(" + (isMax() ? "max" : String.valueOf(length)) + ")";
    }
    if (kind.isDecimalProper()) {
      return kind.sqlName() + "(" + precision + "," + scale + ")";
    }
    return kind.hasFraction() ? kind.sqlName() + "(" + scale + ")" : kind.sqlName();
  }
}
