package io.github.fbcp.internal.inplace;

import io.github.fbcp.internal.route.CopyInto;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.source.file.Outline;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.util.List;

/**
 * JSON Lines of flat objects. COPY INTO says nothing of a key that no column takes, so the lines
 * are loaded a second time, whole, and searched.
 */
record JsonForm(List<String> keys) implements Form {
  /** Each key nests the search one level deeper. */
  private static final int MOST_KEYS = 100;

  /** Stands for a known key and its colon. No valid line holds it. */
  private static final String KEY = "\u0001";

  private static final CsvForm LINES = new CsvForm(List.of(), ",", "\"", "\n", 1, false);

  static JsonForm of(Outline file) {
    List<String> keys = file.ownColumns().stream().map(SourceColumn::name).toList();
    Texts.requireUtf8(file);
    Declined.when(!file.compression().isEmpty(), "COPY INTO does not read compressed JSON");
    Declined.when(!file.head().startsWith("{"), "COPY INTO reads JSON only as an object a line");
    Declined.when(keys.size() > MOST_KEYS, "the objects have over " + MOST_KEYS + " keys");
    keys.forEach(
        key -> Declined.when(!key.matches("[\\w -]+"), key + " is nested, or is no plain key"));
    return new JsonForm(keys);
  }

  @Override
  public String fileType() {
    return "JSONL";
  }

  @Override
  public List<Column> wideColumns(List<Input> inputs) {
    return Texts.wideColumns(keys.size(), inputs);
  }

  @Override
  public void describe(CopyInto statement, List<Column> wide) {
    for (int field = 0; field < wide.size(); field++) {
      String key = keys.get(field);
      statement.column(
          wide.get(field).name(), key.matches("[A-Za-z]\\w*") ? "$." + key : "$.\"" + key + '"');
    }
    statement.option("ENCODING", "UTF8");
  }

  @Override
  public void check(Landing landing, List<Input> inputs) {
    boolean emptyMayBeNull = new Checks(landing).runAndAskIfEmptyMayBeNull(inputs);
    String marked = "line";
    for (String key : keys) {
      marked = "REPLACE(" + marked + ", '\"" + key + "\":', '" + KEY + "')";
    }
    String tight = "(SELECT REPLACE(line, '\": ', '\":') AS line FROM %s) AS tight";
    Landing lines = landing.lines(LINES);
    Checks checks =
        new Checks(
            lines,
            "(SELECT line, %s AS marked FROM %s) AS lines"
                .formatted(marked, tight.formatted(lines.table().sql())));
    checks.declineIf(
        "marked LIKE '%" + KEY + "[^-0-9\"tfn]%'", "some values are objects or arrays");
    checks.declineIf(
        "marked LIKE '%\":%' OR marked LIKE '%[ \t]:%'",
        "later rows may have keys that the first ones lack");
    checks.declineIf(
        Checks.any(keys, key -> "line LIKE '%\"" + key + "\":%\"" + key + "\":%'"),
        "an object has a key twice");
    checks.declineIf(
        "marked LIKE '%" + KEY + "[-0-9.]".repeat(17) + "%'",
        "a number has more digits than would survive a float");
    checks.declineIf("line LIKE '%\\u[dD][89a-fA-F]%'", "the text has escaped surrogates");
    checks.declineIf("marked LIKE '%[^ \t\r]%' AND marked NOT LIKE '{%'", "a line is no object");
    inputs.stream().filter(input -> !input.isConstant()).forEach(input -> checkKind(checks, input));
    if (emptyMayBeNull) {
      checks.declineIf("marked LIKE '%" + KEY + "\"\"%'", Checks.EMPTY_IS_NULL);
    }
    int objects = checks.count("line LIKE '{%'");
    Declined.when(
        checks.run().get(objects) != landing.rows(),
        "COPY INTO did not make one row of each object");
  }

  /** How the server spells a number or a boolean as text is not documented. */
  private void checkKind(Checks checks, Input input) {
    SqlType type = input.column().type();
    if (type.kind() != SqlType.Kind.BIT) {
      String starts = type.isNumber() ? "tf" : "-0-9tf";
      checks.declineIf(
          "line LIKE '%\"" + keys.get(input.field()) + "\":[" + starts + "]%'",
          "column " + input.column().name() + " gets JSON values of another kind");
    }
  }
}
