package io.github.fbcp.internal.inplace;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Parts a wide table's rows into those that are plain and those that are in doubt. */
final class Sieve {
  /**
   * A row in doubt.
   *
   * @param inputs which of them are in doubt
   */
  record Doubt(List<@Nullable String> fields, BitSet inputs) {}

  private final List<Input> inputs;
  private final List<Column> wide;
  private final List<String> prepared = new ArrayList<>();
  private final List<String> narrowed = new ArrayList<>();

  /** For each input, 1 if its value is in doubt and else 0. */
  private final List<String> flags = new ArrayList<>();

  /** Declines, before the server is asked, an input for which no check is known. */
  Sieve(List<Input> inputs, List<Column> wide, ValueOptions options, boolean pointMayGroup) {
    this.inputs = inputs;
    this.wide = wide;
    for (int field = 0; field < wide.size(); field++) {
      prepared.add(Sql.name(wide.get(field).name()) + " AS f" + field);
    }
    for (Input input : inputs) {
      add(input, "v" + flags.size(), options, pointMayGroup);
    }
  }

  private void add(Input input, String alias, ValueOptions options, boolean pointMayGroup) {
    int ifNull = input.column().nullable() ? 0 : 1;
    if (input.isConstant() && input.constant() == null) {
      narrowed.add("NULL");
      flags.add(Integer.toString(ifNull));
      return;
    }
    String constant = input.constant();
    String value =
        constant != null ? Texts.constant(constant) : Sql.name(wide.get(input.field()).name());
    SqlType from =
        constant != null
            ? SqlType.sized(SqlType.Kind.VARCHAR, SqlType.MAX)
            : wide.get(input.field()).type();
    Narrowing narrowing = Narrowing.of(value, from, alias, input.column(), options, pointMayGroup);
    prepared.add(narrowing.prepared() + " AS " + alias);
    narrowed.add(narrowing.narrowed());
    flags.add(
        "CASE WHEN %s IS NULL THEN %s WHEN %s THEN 0 ELSE 1 END"
            .formatted(alias, ifNull, narrowing.plain()));
  }

  private String from(Landing landing, boolean inDoubt) {
    return " FROM (SELECT %s FROM %s) AS prepared WHERE %s(%s)"
        .formatted(
            String.join(", ", prepared),
            landing.table().sql(),
            inDoubt ? "" : "NOT ",
            Checks.any(flags, flag -> flag + " = 1"));
  }

  /** The rows in doubt, but no more than that many. Only fields of text are fetched. */
  List<Doubt> doubts(Landing landing, long most) {
    String fields =
        IntStream.range(0, wide.size())
            .mapToObj(field -> wide.get(field).type().isText() ? "f" + field : "''")
            .collect(joining(", "));
    return landing.query(
        "SELECT TOP " + most + " " + fields + ", " + String.join(", ", flags) + from(landing, true),
        row -> {
          Doubt doubt = new Doubt(new ArrayList<>(), new BitSet());
          for (int field = 0; field < wide.size(); field++) {
            doubt.fields.add(row.getString(field + 1));
          }
          for (int input = 0; input < flags.size(); input++) {
            doubt.inputs.set(input, row.getInt(wide.size() + input + 1) == 1);
          }
          return doubt;
        });
  }

  /** Moves the plain rows, which should be that many, into a work table of the target's types. */
  WorkTable narrow(Landing landing, long rows) {
    List<Column> columns = inputs.stream().map(Input::column).toList();
    TableName table = landing.tables().create(landing.session(), columns);
    String names = Sql.names(columns.stream().map(Column::name).toList());
    landing.query(
        "INSERT INTO "
            + table.sql()
            + " ("
            + names
            + ") SELECT "
            + String.join(", ", narrowed)
            + from(landing, false),
        row -> true);
    return new WorkTable(table, columns, rows);
  }
}
