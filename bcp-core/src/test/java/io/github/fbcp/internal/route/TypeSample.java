package io.github.fbcp.internal.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** A column type with its limits and some seeded values, written as TestWarehouse reads them. */
record TypeSample(String type, List<String> values) {
  static final int ROWS = 40;

  private static TypeSample of(String type, Function<Random, Object> any, String... edges) {
    Random random = new Random(type.hashCode());
    return new TypeSample(
        type,
        Stream.concat(Stream.of(edges), Stream.generate(() -> any.apply(random).toString()))
            .limit(ROWS)
            .toList());
  }

  static List<TypeSample> all(boolean fabric) {
    List<TypeSample> all = new ArrayList<>(onBothServers());
    all.addAll(
        fabric ? List.of(of("varchar(12)", r -> text(r, "aéあ", 4), "", "😀😀😀")) : onSqlServer());
    return all;
  }

  private static List<TypeSample> onBothServers() {
    List<TypeSample> all =
        new ArrayList<>(
            List.of(
                of("bit", r -> r.nextInt(2)),
                of("smallint", r -> (short) r.nextInt(), "-32768", "32767"),
                of("int", Random::nextInt, "-2147483648", "2147483647"),
                of("bigint", Random::nextLong, "-9223372036854775808", "9223372036854775807"),
                of("decimal(9,2)", r -> decimal(r, 29, 2), "0.00", "-9999999.99"),
                of("numeric(19,0)", r -> decimal(r, 63, 0), "9".repeat(19)),
                of("decimal(38,38)", r -> decimal(r, 126, 38), "-0." + "9".repeat(38)),
                of("real", r -> (float) r.nextGaussian(), "3.4028235E38", "0.1"),
                of("float", Random::nextGaussian, "-1.7976931348623157E308", "0.1"),
                of("date", r -> day(r, 1), "0001-01-01", "9999-12-31", "1066-10-14", "1582-10-10"),
                of("char(3)", r -> text(r, "ab, \"", 3)),
                of("varchar(8000)", r -> text(r, "aé€\r\n", r.nextInt(30)), "", "x".repeat(8000)),
                of("varchar(max)", r -> text(r, "aé€", r.nextInt(30)), "", "é".repeat(20_000)),
                of("varbinary(9)", r -> hex(r, r.nextInt(10)), ""),
                of("varbinary(max)", r -> hex(r, r.nextInt(30)), "", "AB".repeat(20_000)),
                of(
                    "uniqueidentifier",
                    r ->
                        new UUID(r.nextLong(), r.nextLong()).toString().toUpperCase(Locale.ROOT))));
    IntStream.of(0, 2, 3, 4, 5, 6).forEach(scale -> all.addAll(timed(scale)));
    return all;
  }

  private static List<TypeSample> onSqlServer() {
    List<TypeSample> all =
        new ArrayList<>(
            List.of(
                of("tinyint", r -> r.nextInt(256), "0", "255"),
                of("smallmoney", r -> decimal(r, 31, 4), "-214748.3648", "214748.3647"),
                of(
                    "money",
                    r -> decimal(r, 63, 4),
                    "-922337203685477.5808",
                    "922337203685477.5807"),
                of(
                    "smalldatetime",
                    r ->
                        LocalDate.ofEpochDay(r.nextInt(30_000))
                            + " 13:"
                            + r.nextInt(10, 60)
                            + ":00",
                    "1900-01-01 00:00:00",
                    "2079-06-06 23:59:00"),
                of(
                    "datetime",
                    r -> day(r, 1753) + " " + time(r, 2),
                    "1753-01-01 00:00:00.003",
                    "9999-12-31 23:59:59.997"),
                of("datetimeoffset(0)", r -> day(r, 1600) + " " + time(r, 0) + " -14:00"),
                of(
                    "datetimeoffset(7)",
                    r ->
                        day(r, 1600)
                            + " "
                            + time(r, 0)
                            + "."
                            + r.nextInt(1_000_000, 10_000_000)
                            + " +05:30",
                    "2024-11-01 10:15:00.0500000 +00:00"),
                of("varchar(4) COLLATE Cyrillic_General_CI_AS", r -> text(r, "aЖя", 4)),
                of("varchar(max) COLLATE Cyrillic_General_CI_AS", r -> text(r, "aЖя", 9)),
                of("nchar(2)", r -> text(r, "aⅣ", 2), "😀"),
                of("nvarchar(4000)", r -> text(r, "aⅣ", r.nextInt(9)), "", "Ⅳ".repeat(4000)),
                of("nvarchar(max)", r -> text(r, "aⅣ", r.nextInt(9)), "", "😀".repeat(9000)),
                of("binary(3)", r -> hex(r, 3)),
                of("text", r -> text(r, "aé", 5)),
                of("ntext", r -> text(r, "aⅣ", 5)),
                of("xml", r -> "<a>" + text(r, "aⅣ", 5) + "</a>"),
                of("image", r -> hex(r, 5)),
                of("hierarchyid", r -> "5AC0", "58")));
    all.addAll(timed(7));
    return all;
  }

  /**
   * The edges lie in the gaps of the clocks of Berlin and Lord Howe, and in Sydney's repeated hour.
   */
  private static List<TypeSample> timed(int scale) {
    String last = "23:59:59" + (scale == 0 ? "" : "." + "9".repeat(scale));
    return List.of(
        of("time(" + scale + ")", r -> time(r, scale), "00:00:00", last),
        of(
            "datetime2(" + scale + ")",
            r -> day(r, 1) + " " + time(r, scale),
            "0001-01-01 00:00:00",
            "9999-12-31 " + last,
            "1582-10-10 12:00:00",
            "2024-03-31 02:30:00",
            "2024-10-06 02:15:00",
            "2024-04-07 02:30:00"));
  }

  private static String decimal(Random random, int bits, int scale) {
    BigDecimal value = new BigDecimal(new BigInteger(1 + random.nextInt(bits), random), scale);
    return (random.nextBoolean() ? value : value.negate()).toPlainString();
  }

  private static LocalDate day(Random random, int firstYear) {
    return LocalDate.ofYearDay(random.nextInt(firstYear, 9999), random.nextInt(1, 366));
  }

  private static String time(Random random, int scale) {
    long step = (long) Math.pow(10, 9 - scale);
    return DateTimeFormatter.ISO_LOCAL_TIME.format(
        LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L / step) * step));
  }

  private static String text(Random random, String alphabet, int length) {
    return random
        .ints(length, 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }

  private static String hex(Random random, int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return HexFormat.of().withUpperCase().formatHex(bytes);
  }

  /** Definitions for a column {@code id} and then one for each sample. */
  static String columns(List<TypeSample> samples, String nullability) {
    return IntStream.range(0, samples.size())
        .mapToObj(i -> "c" + i + " " + samples.get(i).type + " " + nullability)
        .collect(joining(", ", "id int NOT NULL, ", ""));
  }

  /** The rows for those columns, with a last one of NULLs if asked. */
  static List<List<String>> rows(List<TypeSample> samples, boolean withNulls) {
    List<List<String>> rows = new ArrayList<>();
    for (int id = 0; id < ROWS + (withNulls ? 1 : 0); id++) {
      List<String> row = new ArrayList<>(List.of("" + id));
      for (TypeSample sample : samples) {
        row.add(id < ROWS ? sample.values.get(id) : null);
      }
      rows.add(row);
    }
    return rows;
  }

  /** Writes the rows as CSV with no header. */
  static Path write(Path folder, List<List<String>> rows) throws IOException {
    Path file = Files.createTempFile(folder, "rows", ".csv");
    try (CSVPrinter out =
        CSVFormat.DEFAULT.builder().setQuoteMode(QuoteMode.ALL_NON_NULL).get().print(file, UTF_8)) {
      out.printRecords(rows);
    }
    return file;
  }
}
