package io.github.fbcp.local.engine.copy;

import static io.github.fbcp.local.type.Temporals.FIRST_DAY;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.time.LocalDate;
import java.util.List;

/**
 * SQL that turns a Parquet column into a table's. DuckDB converts the values that plainly fit, and
 * calls back for the others, so that errors and odd cases have one definition.
 */
record ParquetValues(Binder binder, String url, ParquetField field, TableColumn column) {
  private static final int MAX_VALUE_BYTES = 16 << 20;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  String sql() {
    SqlType from =
        field.sqlType(binder.dialect()).filter(this::isCompatible).orElseThrow(this::incompatible);
    Kind kind = from.kind();
    String value = field.alias();
    if (kind.isTemporal()) {
      return temporal(kind);
    }
    if (kind == Kind.UNIQUEIDENTIFIER) {
      return guid();
    }
    if (kind.hasLength()) {
      return string(Encoding.cast(value, from), from);
    }
    String number = number(Encoding.cast(field.number(), from), from);
    return kind.isFloat()
        ? unless(
            "NOT isfinite(" + value + ")", 24762, "NaN and Infinity are not supported.", number)
        : number;
  }

  private boolean isCompatible(SqlType type) {
    Kind from = type.kind();
    Kind to = column.type().kind();
    if (from.isText() && to == Kind.UNIQUEIDENTIFIER) {
      return !binder.dialect().has(Quirk.COPY_REFUSES_TEXT_GUIDS);
    }
    return from == to
        || (from.isNumber() && to.isNumber())
        || (from.isText() && to.isText())
        || (from.isTemporal() && to.isTemporal() && from != Kind.TIME && to != Kind.TIME);
  }

  private String number(String value, SqlType from) {
    SqlType to = column.type();
    Kind kind = to.kind();
    if (from.equals(to) || (from.kind().isFloat() && kind == Kind.FLOAT)) {
      return value;
    }
    if (from.kind().isInteger() && kind.isInteger()) {
      String narrow = kind == Kind.INT ? "INTEGER" : "SMALLINT";
      return shortcut("TRY_CAST(" + value + " AS " + narrow + ") IS NOT NULL", value, value, from);
    }
    if (!from.kind().isFloat() && kind.isDecimal() && from.scale() <= to.scale()) {
      String cast = "TRY_" + Encoding.cast(value, to);
      return shortcut(cast + " IS NOT NULL", cast, value, from);
    }
    return callBack(value, from);
  }

  private String string(String value, SqlType from) {
    SqlType to = column.type();
    String bytes = (from.kind().isText() ? "strlen(" : "octet_length(") + value + ")";
    if (to.isMax()) {
      String tooLong = "A value holds at most " + MAX_VALUE_BYTES + " bytes.";
      return unless(bytes + " > " + MAX_VALUE_BYTES, 7119, tooLong, value);
    }
    if (to.kind() == Kind.UNIQUEIDENTIFIER) {
      String plain =
          "regexp_full_match("
              + value
              + ", '[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}')";
      return shortcut(plain, Encoding.guidFromText(value, false), value, from);
    }
    String padded =
        to.kind() == Kind.CHAR
            ? value + " || repeat(' ', " + to.length() + " - " + bytes + ")"
            : value;
    return shortcut(bytes + " <= " + to.length(), padded, value, from);
  }

  private String guid() {
    return Encoding.guidFromText(
        "CAST(" + field.alias() + " AS VARCHAR)",
        binder.dialect().has(Quirk.COPY_SWAPS_UUID_BYTES));
  }

  private String temporal(Kind from) {
    SqlType to = column.type();
    String value = field.alias();
    String count =
        from == Kind.DATE ? "(" + value + " - DATE '1970-01-01')" : "epoch_us(" + value + ")";
    long perDay = from == Kind.DATE ? 1 : MICROS_PER_DAY;
    long first = from == Kind.TIME ? 0 : FIRST_DAY * perDay;
    long last = (from == Kind.TIME ? 1 : LAST_DAY + 1) * perDay - 1;
    long ticksPerCount = MICROS_PER_DAY * 10 / perDay;
    long unit = to.kind() == Kind.DATE ? MICROS_PER_DAY * 10 : (long) Math.pow(10, 7 - to.scale());
    String ticks = "(" + count + " - (" + first + ")) * CAST(" + ticksPerCount + " AS BIGINT)";
    String valid = count + " BETWEEN " + first + " AND " + last;
    return unless(
        from == Kind.TIME
            ? "NOT " + valid
            : "CASE WHEN isfinite("
                + value
                + ") THEN NOT "
                + valid
                + " ELSE "
                + value
                + " IS NOT NULL END",
        24789,
        "The value is out of range: dates run from the year 1 to 9999.",
        ticks + " // " + unit + " * " + unit);
  }

  private String shortcut(String fits, String converted, String value, SqlType from) {
    return "CASE WHEN %s IS NULL THEN NULL WHEN %s THEN %s ELSE %s END"
        .formatted(value, fits, converted, callBack(value, from));
  }

  private String callBack(String value, SqlType from) {
    CopyValues values = new CopyValues(from, column.type(), binder.dialect());
    return binder
        .operations()
        .call(
            column.type(),
            List.of(Bound.of(value, from, true)),
            arguments -> {
              try {
                return arguments[0] == null ? null : values.fromTyped(arguments[0]);
              } catch (SqlError e) {
                throw failure(13812, e.message());
              }
            })
        .sql();
  }

  /** A value, or an error for the rows where a condition holds. */
  private String unless(String condition, int number, String message, String value) {
    Bound error =
        binder
            .operations()
            .perRow(
                column.type(),
                () -> {
                  throw failure(number, message);
                });
    return "CASE WHEN " + condition + " THEN " + error.sql() + " ELSE " + value + " END";
  }

  private SqlError failure(int number, String reason) {
    return new SqlError(
        number,
        "Bulk load data conversion error for column '%s' in data file '%s': %s"
            .formatted(column.name(), url, reason));
  }

  private SqlError incompatible() {
    return new SqlError(
        15813,
        "Column '%s' of type '%s' is not compatible with external data type 'Parquet physical type: %s' in data file '%s'."
            .formatted(column.name(), column.type(), field.describeType(), url));
  }
}
