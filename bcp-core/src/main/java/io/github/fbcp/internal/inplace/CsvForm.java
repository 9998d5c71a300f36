package io.github.fbcp.internal.inplace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.route.CopyInto;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.file.Outline;
import io.github.fbcp.internal.type.Column;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Delimited text, with everything stated that COPY INTO would otherwise assume.
 *
 * @param firstRow counted from 1, by row terminators
 */
record CsvForm(
    List<SourceColumn> columns,
    String delimiter,
    String quote,
    String rowEnd,
    long firstRow,
    boolean gzip)
    implements Form {
  private static final Pattern LINE = Pattern.compile("([^\r\n]*+)(\r\n|\r|\n)");

  static CsvForm of(Outline file) {
    String delimiter = requireNonNull(file.dialect().get("delimiter"));
    String quote = file.text().quote();
    Texts.requireUtf8(file);
    Declined.when(
        !file.compression().isEmpty() && !file.compression().equals("gzip"),
        "COPY INTO does not read " + file.compression());
    Declined.when(file.text().skipFooter() > 0, "COPY INTO cannot skip a footer");
    Declined.when(quote.isEmpty(), "COPY INTO always takes a quote");
    Declined.when(
        file.ownColumns().size() == 1, "in a file of one column, COPY INTO may drop blank lines");
    Declined.when(
        file.firstLine() == 1 && file.head().startsWith(Texts.BYTE_ORDER_MARK),
        "the first value follows a byte-order mark");
    String rowEnd = rowEnd(file);
    Declined.when(
        !(delimiter + rowEnd).matches("[\\x03-\\x7F]+"), "COPY INTO takes only ASCII terminators");
    return new CsvForm(
        file.ownColumns(),
        delimiter,
        quote,
        rowEnd,
        file.firstLine(),
        !file.compression().isEmpty());
  }

  /** The one terminator of the lines before the data, or else of the first row. */
  private static String rowEnd(Outline file) {
    String given = file.text().rowTerminator();
    String unclear = "the lines above the data cannot be counted as COPY INTO counts them";
    if (given != null && !given.equals("\r\n")) {
      Declined.when(file.firstLine() != (file.text().header() ? 2 : 1), unclear);
      return given;
    }
    long wanted = Math.max(1, file.firstLine() - 1);
    List<MatchResult> lines = LINE.matcher(file.head()).results().limit(wanted).toList();
    char quote = file.text().quote().charAt(0);
    Declined.when(
        lines.size() < wanted
            || lines.stream().map(line -> line.group(2)).distinct().count() > 1
            || lines.stream()
                .anyMatch(line -> line.group(1).chars().filter(c -> c == quote).count() % 2 == 1)
            // Whether a blank line counts as a row is not known.
            || lines.stream().anyMatch(line -> line.group(1).isEmpty()),
        unclear);
    return Objects.requireNonNullElse(given, lines.get(0).group(2));
  }

  @Override
  public String fileType() {
    return "CSV";
  }

  /** MATCH_COLUMN_COUNT compares with the table, so ignored fields have columns too. */
  @Override
  public List<Column> wideColumns(List<Input> inputs) {
    return Texts.wideColumns(columns.size(), inputs);
  }

  @Override
  public void describe(CopyInto statement, List<Column> wide) {
    for (int field = 0; field < wide.size(); field++) {
      statement.column(wide.get(field).name(), field + 1);
    }
    describeText(statement, delimiter, quote);
  }

  private void describeText(CopyInto statement, String fieldEnd, String fieldQuote) {
    statement
        .option("FIELDTERMINATOR", Texts.hex(fieldEnd))
        .option("FIELDQUOTE", Texts.hex(fieldQuote))
        .option("ROWTERMINATOR", rowEnd.equals("\r\n") ? "\\r\\n" : Texts.hex(rowEnd))
        .option("FIRSTROW", firstRow)
        .option("ENCODING", "UTF8")
        .option("MATCH_COLUMN_COUNT", "ON");
    if (gzip) {
      statement.option("COMPRESSION", "Gzip");
    }
    if (fieldEnd.length() > 1 || (rowEnd.length() > 1 && !rowEnd.equals("\r\n"))) {
      statement.option("PARSER_VERSION", "1.0");
    }
  }

  /** Has each row read as one field, with its quotes. */
  void describeLines(CopyInto statement) {
    describeText(statement, "\u0001", "\u0002");
  }

  @Override
  public void check(Landing landing, List<Input> inputs) {
    List<String> fields = landing.fields();
    Checks checks = new Checks(landing);
    checks.declineIf(
        fields.stream()
            .map(field -> "COALESCE(" + field + ", '') NOT LIKE '%[^ \t\r\u00A0]%'")
            .collect(joining(" AND ")),
        "there are blank rows");
    if (columns.get(0).named()) {
      checks.declineIf(
          Stream.of(0, 1)
              .map(
                  i ->
                      "REPLACE(TRIM(COALESCE(%s, '')), '\uFEFF', '') = %s"
                          .formatted(fields.get(i), Texts.literal(columns.get(i).name().strip())))
              .collect(joining(" AND ")),
          "a row may repeat the header");
    }
    // Inside quotes another line end is data. Outside, it ends a row for us and not for the server.
    if (rowEnd.matches("\r\n?|\n")) {
      checks.declineIf(
          Checks.any(
              fields, field -> "REPLACE(" + field + ", '" + rowEnd + "', '') LIKE '%[\r\n]%'"),
          "lines end in more than one way");
    }
    if (checks.runAndAskIfEmptyMayBeNull(inputs)) {
      String padded = Texts.literal(delimiter) + " + line + " + Texts.literal(delimiter);
      String empty = Texts.literal(delimiter + quote + quote + delimiter);
      Checks ofLines = new Checks(landing.lines(this));
      ofLines.declineIf("CHARINDEX(" + empty + ", " + padded + ") > 0", Checks.EMPTY_IS_NULL);
      ofLines.run();
    }
  }
}
