package io.github.fbcp;

import io.github.fbcp.local.Profile;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Supplier;

/** Makes a table with every type of a profile, nullable and not, from random SQL literals. */
final class RandomTable {
  private static final String LATIN = "ab Z09,;\"'\t\r\n\\éÿ€";
  private static final String UNICODE = LATIN + "Ж\u0A0D\u0900あ😀";
  private static final int ROWS = 40;

  private final Random random;
  private final Map<String, Supplier<String>> literals = new LinkedHashMap<>();
  private int row;

  RandomTable(Profile profile, long seed) {
    random = new Random(seed);
    literals.put("bit", () -> between(0, 1));
    literals.put("smallint", () -> between(Short.MIN_VALUE, Short.MAX_VALUE));
    literals.put("int", () -> between(Integer.MIN_VALUE, Integer.MAX_VALUE));
    literals.put("bigint", () -> "'" + (row == 0 ? Long.MIN_VALUE : random.nextLong()) + "'");
    literals.put("decimal(38,0)", () -> decimal(126, 0));
    literals.put("decimal(38,38)", () -> decimal(126, 38));
    literals.put("numeric(18,6)", () -> decimal(59, 6));
    literals.put("decimal(5,2)", () -> decimal(16, 2));
    literals.put(
        "real",
        () -> "'" + (float) Math.scalb(random.nextGaussian(), random.nextInt(-90, 90)) + "'");
    literals.put(
        "float",
        () -> "'" + Math.scalb(random.nextGaussian(), random.nextInt(-900, 900) >> row % 8) + "'");
    literals.put("date", () -> "'" + day("0001-01-01", "9999-12-31") + "'");
    for (int scale : new int[] {0, 3, 6}) {
      literals.put("time(" + scale + ")", () -> "'" + time(scale) + "'");
      literals.put(
          "datetime2(" + scale + ")", () -> moment("0001-01-01", "9999-12-31", time(scale)));
    }
    literals.put(
        "uniqueidentifier", () -> "'" + new UUID(random.nextLong(), random.nextLong()) + "'");
    literals.put("varbinary(20)", () -> binary(20));
    literals.put("varbinary(max)", () -> binary(row == 3 ? 9_000 : 20));
    boolean fabric = profile == Profile.FABRIC;
    String narrow = fabric ? UNICODE : LATIN;
    literals.put("char(12)", () -> text(narrow, fabric ? 3 : 12));
    literals.put("varchar(40)", () -> text(narrow, fabric ? 10 : 40));
    literals.put("varchar(max)", () -> text(narrow, row == 3 ? 9_000 : 20));
    if (!fabric) {
      addLegacyTypes();
    }
  }

  private void addLegacyTypes() {
    literals.put("tinyint", () -> between(0, 255));
    literals.put("money", () -> decimal(63, 4));
    literals.put("smallmoney", () -> decimal(31, 4));
    literals.put("datetime", () -> moment("1753-01-01", "9999-12-30", time(3)));
    literals.put(
        "smalldatetime", () -> moment("1900-01-01", "2079-06-06", time(0).substring(0, 6) + "00"));
    literals.put("time(7)", () -> "'" + time(7) + "'");
    literals.put("datetime2(7)", () -> moment("0001-01-01", "9999-12-31", time(7)));
    for (int scale : new int[] {0, 7}) {
      literals.put(
          "datetimeoffset(" + scale + ")",
          () ->
              moment(
                  "0001-01-02",
                  "9999-12-30",
                  time(scale) + List.of("+00:00", "-09:30", "+14:00").get(row % 3)));
    }
    literals.put("binary(5)", () -> binary(5));
    literals.put("image", () -> binary(30));
    literals.put("nchar(6)", () -> text(UNICODE, 3));
    literals.put("nvarchar(20)", () -> text(UNICODE, 10));
    literals.put("nvarchar(max)", () -> text(UNICODE, row == 3 ? 9_000 : 20));
    literals.put("text", () -> text(LATIN, 30));
    literals.put("ntext", () -> text(UNICODE, 30));
    literals.put("xml", () -> "N'<a>Ж" + row + "</a>'");
  }

  /** The columns of a CREATE TABLE statement. The first is called id. */
  String definition() {
    StringJoiner columns = new StringJoiner(", ").add("id int NOT NULL");
    int number = 0;
    for (String type : literals.keySet()) {
      columns
          .add("c" + ++number + " " + type + " NOT NULL")
          .add("n" + number + " " + type + " NULL");
    }
    return columns.toString();
  }

  String createIn(TestWarehouse warehouse) {
    String table = warehouse.table(definition());
    StringJoiner rows = new StringJoiner(", ");
    for (row = 0; row < ROWS; row++) {
      StringJoiner values = new StringJoiner(", ", "(", ")").add(Integer.toString(row));
      for (Supplier<String> literal : literals.values()) {
        values.add(literal.get()).add(random.nextInt(4) == 0 ? "NULL" : literal.get());
      }
      rows.add(values.toString());
    }
    warehouse.sql("INSERT INTO " + table + " VALUES " + rows);
    return table;
  }

  /** The first two rows have the extremes. */
  private String between(long least, long greatest) {
    return Long.toString(
        row == 0 ? least : row == 1 ? greatest : random.nextLong(least, greatest + 1));
  }

  private String decimal(int bits, int scale) {
    BigInteger digits = new BigInteger(row < 2 ? bits : random.nextInt(bits + 1), random);
    return "'"
        + new BigDecimal(random.nextBoolean() ? digits : digits.negate(), scale).toPlainString()
        + "'";
  }

  private LocalDate day(String first, String last) {
    LocalDate missingFromJava = LocalDate.of(1582, 10, 10);
    if (row == 2 && LocalDate.parse(first).isBefore(missingFromJava)) {
      return missingFromJava;
    }
    return LocalDate.ofEpochDay(
        Long.parseLong(
            between(LocalDate.parse(first).toEpochDay(), LocalDate.parse(last).toEpochDay())));
  }

  private String time(int scale) {
    LocalTime time = LocalTime.ofNanoOfDay(Long.parseLong(between(0, LocalTime.MAX.toNanoOfDay())));
    String pattern = "HH:mm:ss" + (scale == 0 ? "" : "." + "S".repeat(scale));
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
  }

  private String moment(String first, String last, String time) {
    return "'" + day(first, last) + " " + time + "'";
  }

  private int length(int longest) {
    return row == 0 ? 0 : row <= 3 ? longest : random.nextInt(longest + 1);
  }

  private String binary(int longest) {
    byte[] bytes = new byte[length(longest)];
    random.nextBytes(bytes);
    return "0x" + HexFormat.of().formatHex(bytes);
  }

  private String text(String alphabet, int longest) {
    int[] letters = alphabet.codePoints().toArray();
    StringBuilder text = new StringBuilder();
    random.ints(length(longest), 0, letters.length).forEach(i -> text.appendCodePoint(letters[i]));
    // In T-SQL, a backslash at the end of a line joins it to the next.
    return "N'" + text.toString().replace("'", "''").replaceAll("\\\\(?=[\r\n])", "/") + "'";
  }
}
