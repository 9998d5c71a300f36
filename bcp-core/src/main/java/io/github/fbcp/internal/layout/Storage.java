package io.github.fbcp.internal.layout;

import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.SqlType.Kind;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How a file stores a field's value. The names are those of format files. */
public enum Storage {
  /** Text in a code page, which spells out a value of any type. */
  SQLCHAR(Kind.VARCHAR, 0),
  /** The same in UTF-16LE. */
  SQLNCHAR(Kind.NVARCHAR, 0),
  SQLBINARY(Kind.VARBINARY, 0),
  SQLUDT(Kind.VARBINARY, 0),
  SQLBIT(Kind.BIT, 1),
  SQLTINYINT(Kind.TINYINT, 1),
  SQLSMALLINT(Kind.SMALLINT, 2),
  SQLINT(Kind.INT, 4),
  SQLBIGINT(Kind.BIGINT, 8),
  SQLFLT4(Kind.REAL, 4),
  SQLFLT8(Kind.FLOAT, 8),
  SQLMONEY4(Kind.SMALLMONEY, 4),
  SQLMONEY(Kind.MONEY, 8),
  SQLDECIMAL(Kind.DECIMAL, 19),
  SQLNUMERIC(Kind.DECIMAL, 19),
  SQLDATETIM4(Kind.SMALLDATETIME, 4),
  SQLDATETIME(Kind.DATETIME, 8),
  SQLDATE(Kind.DATE, 3),
  SQLTIME(Kind.TIME, 5),
  SQLDATETIME2(Kind.DATETIME2, 8),
  SQLDATETIMEOFFSET(Kind.DATETIMEOFFSET, 10),
  SQLUNIQUEID(Kind.UNIQUEIDENTIFIER, 16);

  /** Files hold times in units of 100 ns, whatever their column's scale. */
  public static final int TIME_SCALE = 7;

  private static final Set<String> CLR_TYPES = Set.of("hierarchyid", "geography", "geometry");

  private final Kind kind;
  private final int width;

  Storage(Kind kind, int width) {
    this.kind = kind;
    this.width = width;
  }

  /** Takes a type's name in a format file of either kind. */
  static Optional<Storage> named(String name) {
    String known = name.toUpperCase(Locale.ROOT);
    return switch (known) {
      case "SQLVARYCHAR", "SQLTEXT", "CHARLOB" -> Optional.of(SQLCHAR);
      case "SQLNVARCHAR", "SQLNTEXT" -> Optional.of(SQLNCHAR);
      case "SQLVARYBIN", "SQLIMAGE" -> Optional.of(SQLBINARY);
      case "SQLDATETIM8" -> Optional.of(SQLDATETIME);
      default -> Arrays.stream(values()).filter(each -> each.name().equals(known)).findAny();
    };
  }

  /** How {@code -n} stores the column. */
  static Storage of(Column column) {
    if (CLR_TYPES.contains(column.typeName())) {
      return SQLUDT;
    }
    return column.typeName().equals("numeric") ? SQLNUMERIC : of(column.type());
  }

  static Storage of(SqlType type) {
    if (type.isText()) {
      return type.isWideText() ? SQLNCHAR : SQLCHAR;
    }
    return Arrays.stream(values())
        .filter(each -> each.kind == type.kind())
        .findFirst()
        .orElse(SQLBINARY);
  }

  /** The bytes of every value, or 0 where they vary. */
  public int width() {
    return width;
  }

  public boolean isText() {
    return this == SQLCHAR || this == SQLNCHAR;
  }

  /**
   * The type of such values.
   *
   * @param size a length or precision, which may be {@link SqlType#UNKNOWN}
   */
  public SqlType type(int size, int scale) {
    return switch (kind) {
      case VARCHAR, NVARCHAR, VARBINARY -> SqlType.sized(kind, size);
      case DECIMAL -> SqlType.decimal(size, scale);
      case TIME, DATETIME2, DATETIMEOFFSET -> SqlType.timed(kind, scale);
      default -> SqlType.of(kind);
    };
  }
}
