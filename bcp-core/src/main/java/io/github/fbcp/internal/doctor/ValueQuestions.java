package io.github.fbcp.internal.doctor;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.SqlType.Kind;
import io.github.fbcp.internal.type.TableName;
import java.time.LocalDate;
import java.util.List;
import java.util.function.ObjIntConsumer;

/** What a bulk copy makes of values that are not in their column's own type, or do not fit it. */
final class ValueQuestions {
  private static final long DAY = LocalDate.of(2024, 2, 29).toEpochDay();
  private static final String GUID = "0F8FAD5B-D9CB-469F-A165-70867728950E";
  private static final String MOMENT = "2024-02-29 00:00:01.000000";
  private static final long TICKS_PER_SECOND = 10_000_000;
  private static final int MEGABYTE = 1_000_000;
  private static final int MOST_MEGABYTES = 16;

  static final List<Question> ALL =
      List.of(
          new Question(
              "largest-value",
              "Does a value of " + MOST_MEGABYTES + " MB arrive whole?",
              ValueQuestions::largestValue),
          declared(
              SqlType.sized(Kind.NVARCHAR, 5),
              "varchar(5)",
              Trial.bytes(false, "text".getBytes(UTF_16LE)),
              "text"),
          declared(SqlType.of(Kind.TINYINT), "smallint", (out, row) -> out.putFixed(1, 200), "200"),
          new Question(
              "declared-datetime",
              "May a column be declared as datetime?",
              trial -> trial.takesStatement("v datetime2(6) NULL", "(v datetime)")),
          declared(
              SqlType.timed(Kind.DATETIMEOFFSET, 6),
              "datetime2(6)",
              (out, row) -> out.putDateTimeOffset(6, DAY, TICKS_PER_SECOND / 10, 0),
              MOMENT),
          declared(
              SqlType.timed(Kind.DATETIME2, 7),
              "datetime2(6)",
              (out, row) -> out.putDateTime2(7, DAY, TICKS_PER_SECOND),
              MOMENT),
          fromText("date", "2024-02-29"),
          fromText("time(6)", "23:59:58.123456"),
          fromText("datetime2(6)", MOMENT),
          fromText("uniqueidentifier", GUID),
          new Question(
              "identity-values",
              "Does an identity column keep the values sent?",
              trial ->
                  stores(
                      trial,
                      "bigint IDENTITY",
                      SqlType.of(Kind.BIGINT),
                      (out, row) -> out.putFixed(8, 42),
                      "42")),
          new Question(
              "long-text",
              "Is text too long for its column refused?",
              trial ->
                  refuses(
                      trial,
                      "varchar(3)",
                      "abcdef",
                      SqlType.sized(Kind.VARCHAR, 6),
                      Trial.bytes(false, "abcdef".getBytes(US_ASCII)))),
          new Question(
              "excess-precision",
              "Is a number with too many decimals refused?",
              trial ->
                  refuses(
                      trial,
                      "decimal(5,2)",
                      "1.239",
                      SqlType.decimal(6, 3),
                      (out, row) -> out.putDecimal(false, 0, 1239))));

  private ValueQuestions() {}

  private static Question declared(
      SqlType type, String column, ObjIntConsumer<RowBuffer> value, String expected) {
    return new Question(
        "declared-" + withoutSize(type.toString()),
        "May a column be declared as " + type + "?",
        trial ->
            // Through the public door, the driver would declare these as text.
            type.isTemporal() && trial.door() == Door.PUBLIC
                ? trial.takesStatement("v " + column, "(v " + type + ")")
                : stores(trial, column, type, value, expected));
  }

  private static Question fromText(String column, String text) {
    return new Question(
        "text-to-" + withoutSize(column),
        "Does the server convert text to " + column + "?",
        trial ->
            stores(
                trial,
                column,
                SqlType.sized(Kind.VARCHAR, text.length()),
                Trial.bytes(false, text.getBytes(US_ASCII)),
                text));
  }

  private static String withoutSize(String type) {
    return type.replaceFirst("\\(.*", "");
  }

  private static Outcome stores(
      Trial trial,
      String column,
      SqlType declared,
      ObjIntConsumer<RowBuffer> value,
      String expected) {
    TableName table = trial.table("v " + column);
    return trial
        .refusal(() -> trial.send(table, declared, 1, value))
        .map(Outcome::no)
        .orElseGet(
            () -> {
              String found = stored(trial, table, column);
              return Outcome.yesIf(found.equals(expected), became(expected, found));
            });
  }

  private static Outcome refuses(
      Trial trial, String column, String sent, SqlType declared, ObjIntConsumer<RowBuffer> value) {
    TableName table = trial.table("v " + column);
    return trial.refusal(() -> trial.send(table, declared, 1, value)).isPresent()
        ? Outcome.YES
        : Outcome.no(became(sent, stored(trial, table, column)));
  }

  private static String became(String sent, String found) {
    return Wording.quote(sent) + " became " + Wording.quote(found) + ".";
  }

  private static String stored(Trial trial, TableName table, String column) {
    String query = "SELECT " + RoundTrip.asText("v", column) + " FROM " + table.sql();
    return String.join(", ", trial.session().query(query, row -> String.valueOf(row.getString(1))));
  }

  private static Outcome largestValue(Trial trial) {
    SqlType type = SqlType.sized(Kind.VARBINARY, SqlType.MAX);
    for (int megabytes = MOST_MEGABYTES; megabytes > 0; megabytes /= 2) {
      TableName table = trial.table("v " + type);
      byte[] value = new byte[megabytes * MEGABYTE];
      if (trial.refusal(() -> trial.send(table, type, 1, Trial.bytes(true, value))).isEmpty()
          && trial.session().number("SELECT MAX(DATALENGTH(v)) FROM " + table.sql())
              == value.length) {
        return Outcome.yesIf(megabytes == MOST_MEGABYTES, "One of " + megabytes + " MB does.");
      }
    }
    return Outcome.no("Nor does one of 1 MB.");
  }
}
