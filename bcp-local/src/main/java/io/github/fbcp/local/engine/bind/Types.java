package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.sql.TypeName;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.Numbers;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Texts;
import io.github.fbcp.local.type.TypeRules;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Turns the names of types, and literals, into types. */
public final class Types {
  private static final Map<String, String> SYNONYMS =
      Map.of("integer", "int", "dec", "decimal", "rowversion", "timestamp", "character", "char");

  private Types() {}

  /** The type of a column or a variable. */
  public static SqlType declared(TypeName type, Collation collation) {
    return resolve(type, collation, 1);
  }

  public static Collation collation(String name, Dialect dialect) {
    Collation collation =
        Collation.named(name)
            .orElseThrow(() -> new SqlError(448, "Invalid collation '" + name + "'."));
    if (dialect.isFabric()
        && collation != Collation.FABRIC_BINARY
        && collation != Collation.FABRIC_CASE_INSENSITIVE) {
      throw new SqlError(
          24574, "The collation '" + name + "' is not supported in this edition of SQL Server.");
    }
    return collation;
  }

  /** Refuses a COLLATE clause on anything but text. */
  public static void checkCollatable(Kind kind) {
    if (!kind.isText()) {
      throw new SqlError(
          447, "Expression type " + kind.sqlName() + " is invalid for COLLATE clause.");
    }
  }

  /** The type of a name in the catalog. */
  public static SqlType sysname(Collation collation) {
    return SqlType.text(Kind.NVARCHAR, 128, collation);
  }

  static SqlType resolve(TypeName type, Collation collation, int defaultLength) {
    if (type.name().equals("sysname")) {
      return sysname(collation);
    }
    String name = SYNONYMS.getOrDefault(type.name(), type.name());
    Kind kind =
        Arrays.stream(Kind.values())
            .filter(known -> known.sqlName().equals(name))
            .findFirst()
            .orElseThrow(() -> new SqlError(2715, "Cannot find data type " + name + "."));
    List<Integer> arguments = type.arguments();
    int allowed =
        kind.isDecimalProper()
            ? 2
            : kind.hasLength() || kind.hasFraction() || kind == Kind.FLOAT ? 1 : 0;
    if (arguments.size() > allowed) {
      throw new SqlError(2716, "Cannot specify a column width on data type " + name + ".");
    }
    if (kind.hasLength()) {

      int length =
          kind.isVarying() && arguments.contains(SqlType.MAX)
              ? SqlType.MAX
              : argument(type, 0, defaultLength, 1, TypeRules.longest(kind), 131);
      return new SqlType(kind, length, 0, 0, kind.isText() ? collation : null);
    }
    if (kind.isDecimalProper()) {
      int precision = argument(type, 0, 18, 1, TypeRules.MAX_PRECISION, 2750);
      return new SqlType(kind, 0, precision, argument(type, 1, 0, 0, precision, 183), null);
    }
    if (kind.hasFraction()) {
      return SqlType.temporal(kind, argument(type, 0, 7, 0, 7, 1002));
    }
    if (kind == Kind.FLOAT) {
      return SqlType.of(argument(type, 0, 53, 1, 53, 2750) <= 24 ? Kind.REAL : kind);
    }
    return kind.isText() ? SqlType.text(kind, SqlType.MAX, collation) : SqlType.of(kind);
  }

  static Bound numeral(String digits) {
    if (digits.contains("e") || digits.contains("E")) {
      return Bound.constant(Numbers.fit(Double.valueOf(digits), SqlType.FLOAT), SqlType.FLOAT);
    }
    BigDecimal number = digits.length() > 100 ? null : new BigDecimal(digits);
    if (number == null || Math.max(number.precision(), number.scale()) > TypeRules.MAX_PRECISION) {
      throw new SqlError(
          1007,
          15,
          1,
          "The number is out of the range for numeric representation (maximum precision 38).");
    }
    return !digits.contains(".") && number.unscaledValue().bitLength() < Integer.SIZE
        ? Bound.constant(number.longValue(), SqlType.INT)
        : Bound.constant(
            number,
            new SqlType(
                Kind.NUMERIC,
                0,
                Math.max(number.precision(), number.scale()),
                number.scale(),
                null));
  }

  static Bound text(String text, boolean unicode, Collation collation) {
    Kind kind = unicode ? Kind.NVARCHAR : Kind.VARCHAR;
    SqlType widest = SqlType.text(kind, SqlType.MAX, collation);
    String held = (String) new Conversion(widest, widest, Conversion.Mode.EXPLICIT).apply(text);
    return Bound.constant(
        held,
        TypeRules.varying(
            kind, unicode ? held.length() : Texts.byteLength(held, widest), collation));
  }

  static Bound binary(String hex) {
    byte[] bytes = HexFormat.of().parseHex(hex.length() % 2 == 0 ? hex : "0" + hex);
    return Bound.constant(bytes, TypeRules.varying(Kind.VARBINARY, bytes.length, null));
  }

  private static int argument(
      TypeName type, int index, int fallback, int least, int most, int error) {
    int value = index < type.arguments().size() ? type.arguments().get(index) : fallback;
    if (value < least || value > most) {
      throw new SqlError(
          error,
          "The size ("
              + value
              + ") given to the type '"
              + type.name()
              + "' is invalid. It must be from "
              + least
              + " to "
              + most
              + ".");
    }
    return value;
  }
}
