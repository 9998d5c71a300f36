package io.github.fbcp.internal.infer;

import io.github.fbcp.DateOrder;
import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.SqlType;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of one new column. Profiles of splits and of files add up. */
final class Profile {

  /** No number, time or GUID is longer than this as text. */
  private static final int LONGEST_PRINTED = 50;

  /** A sort of value. */
  enum Sort {
    BOOLEAN,
    NUMBER,
    FLOAT,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    GUID,
    BINARY,
    TEXT
  }

  final Set<Sort> sorts = EnumSet.noneOf(Sort.class);
  final Stray stray = new Stray();
  final Commas commas = new Commas();
  final Numbers withPoint = new Numbers();
  final Numbers withComma = new Numbers();
  final Set<DecimalMark> provenMarks = EnumSet.noneOf(DecimalMark.class);
  final Set<DateOrder> provenOrders = EnumSet.noneOf(DateOrder.class);

  /** The first value that can be read in two ways. */
  @Nullable Failure ambiguity;

  /** Whether digits are grouped in a way that phone numbers and IP addresses share. */
  boolean oddlyGrouped;

  boolean surelyNumbers;
  int fractionDigits;
  int bytes;
  int units;

  final Set<SqlType> declared = new HashSet<>();

  /** Whether some file leaves the type to its values. */
  boolean measured;

  /** Whether a column of this declared type needs its values read. */
  static boolean needsValues(@Nullable SqlType type) {
    if (type == null) {
      return true;
    }
    boolean isDecimal = type.kind() == SqlType.Kind.DECIMAL;
    return ((isDecimal || type.isText() || type.isBinary()) && type.size() == SqlType.UNKNOWN)
        || (isDecimal && type.size() > SqlType.MAX_PRECISION);
  }

  /** Notes a file's declared type, so that it can be reconciled with other files' types. */
  void declare(@Nullable SqlType type) {
    measured |= needsValues(type);
    if (type == null) {
      return;
    }
    declared.add(type);
    Sort sort = sortOf(type);
    sorts.add(sort);
    int longest = type.isMax() ? Integer.MAX_VALUE / 8 : type.size();
    units = Math.max(units, type.isText() || type.isBinary() ? longest : LONGEST_PRINTED / 2);
    bytes = Math.max(bytes, type.isText() ? 3 * longest : units);
    fractionDigits = Math.max(fractionDigits, type.isTemporal() ? Math.min(type.scale(), 6) : 0);
    surelyNumbers |= sort == Sort.NUMBER;
    if (sort == Sort.NUMBER && !needsValues(type)) {
      boolean integer = type.size() == 0;
      withPoint.add(
          integer ? 19 : type.size() - type.scale(),
          type.scale(),
          integer,
          !integer && type.size() <= Numbers.DIGITS_IN_DOUBLE);
    }
  }

  private static Sort sortOf(SqlType type) {
    return switch (type.kind()) {
      case BIT -> Sort.BOOLEAN;
      case TINYINT, SMALLINT, INT, BIGINT, DECIMAL, SMALLMONEY, MONEY -> Sort.NUMBER;
      case REAL, FLOAT -> Sort.FLOAT;
      case DATE -> Sort.DATE;
      case TIME -> Sort.TIME;
      case SMALLDATETIME, DATETIME, DATETIME2 -> Sort.TIMESTAMP;
      case DATETIMEOFFSET -> Sort.INSTANT;
      case CHAR, VARCHAR, NCHAR, NVARCHAR -> Sort.TEXT;
      case BINARY, VARBINARY -> Sort.BINARY;
      case UNIQUEIDENTIFIER -> Sort.GUID;
    };
  }

  void addAll(Profile other) {
    sorts.addAll(other.sorts);
    withPoint.addAll(other.withPoint);
    withComma.addAll(other.withComma);
    commas.addAll(other.commas);
    provenMarks.addAll(other.provenMarks);
    provenOrders.addAll(other.provenOrders);
    ambiguity = ambiguity != null ? ambiguity : other.ambiguity;
    oddlyGrouped |= other.oddlyGrouped;
    surelyNumbers |= other.surelyNumbers;
    fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    bytes = Math.max(bytes, other.bytes);
    units = Math.max(units, other.units);
    declared.addAll(other.declared);
    measured |= other.measured;
  }
}
