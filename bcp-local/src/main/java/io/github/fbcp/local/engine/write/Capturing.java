package io.github.fbcp.local.engine.write;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.local.engine.bind.Capture;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.PartWriter;
import io.github.fbcp.local.engine.store.Parts;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Writes what one statement does to a table into its change tables. Transactions that do so take
 * turns, which makes the order of their LSNs that of their commits.
 */
final class Capturing {
  private static final String ROWS = "captured";
  private static final Set<Kind> LEGACY_LARGE = Set.of(Kind.TEXT, Kind.NTEXT, Kind.IMAGE);

  private final Target target;
  private final List<Capture> captures;

  Capturing(Target target) {
    this.target = target;
    captures = Capture.of(target.table(), target.binder().environment());
  }

  boolean isOn() {
    return !captures.isEmpty();
  }

  void inserted(Part part) {
    if (isOn()) {
      String rows = target.scan(Parts.of(part).ids());
      record(pairs(rows, rows, "(2)"));
    }
  }

  void deleted(Parts parts) {
    if (isOn() && parts.rows() > 0) {
      String rows = target.scan(parts.ids());
      record(pairs(rows, rows, "(1)"));
    }
  }

  /** Keeps the rows that are being replaced, while their positions hold, for {@link #rewritten}. */
  void rewriting(PartWriter writer, String oldRows, String matches, boolean deletes) {
    if (isOn()) {
      String matched = "SELECT * FROM (" + oldRows + ") SEMI JOIN " + matches + " USING (position)";
      writer.remember(
          ROWS,
          deletes
              ? pairs(matched, matched, "(1)")
              : pairs(matched, "SELECT * FROM " + matches, "(3), (4)"));
    }
  }

  void rewritten() {
    if (isOn()) {
      record("SELECT * FROM " + ROWS);
    }
  }

  /** A row for each operation, with every column as it was and as it is. */
  private String pairs(String before, String after, String operations) {
    return "SELECT operation, position"
        + target.table().storedColumns().stream()
            .map(
                column -> ", b.%s AS old_%1$s, a.%1$s AS new_%1$s".formatted(column.physicalName()))
            .collect(joining())
        + " FROM (%s) b JOIN (%s) a USING (position), (VALUES %s) o (operation)"
            .formatted(before, after, operations);
  }

  private void record(String pairs) {
    Target commits = open(Capture.COMMITS, Mode.EXCLUSIVE);
    String lsn = "unhex('%020X')".formatted(target.transaction().logSequence());
    append(
        commits,
        "SELECT %s AS c1 WHERE %1$s NOT IN (SELECT c1 FROM (%s))"
            .formatted(lsn, commits.scan(commits.parts().ids())));
    long statement = target.binder().counters().nextId();
    for (Capture capture : captures) {
      append(open(capture.changes().name(), Mode.WRITE), changes(capture, pairs, lsn, statement));
    }
  }

  /** An update of the key is a delete, and then an insert after all the statement's deletes. */
  private String changes(Capture capture, String pairs, String lsn, long statement) {
    String keyChanged =
        capture.key().stream().map(column -> changed(column) + " OR ").collect(joining()) + "false";
    List<String> values = new ArrayList<>();
    values.add(lsn);
    values.add("CAST(NULL AS BLOB)");
    values.add(
        "unhex(printf('%010X%%02X%%08X', CASE WHEN kind = 2 THEN 1 ELSE 0 END, position))"
            .formatted(statement));
    values.add("kind");
    values.add(mask(capture));
    capture
        .captured()
        .forEach(column -> values.add(source(column).map(Capturing::value).orElse("NULL")));
    List<TableColumn> columns = capture.changes().columns();
    return IntStream.range(0, values.size())
            .mapToObj(i -> values.get(i) + " AS " + columns.get(i).physicalName())
            .collect(joining(", ", "SELECT ", " FROM "))
        + "(SELECT *, CASE WHEN %s THEN operation - 2 ELSE operation END AS kind FROM (%s))"
            .formatted(keyChanged, pairs);
  }

  /** The column that is captured in this one, unless it is computed or has been dropped. */
  private Optional<TableColumn> source(TableColumn captured) {
    return target
        .table()
        .column(captured.name(), target.binder().dialect())
        .filter(column -> !column.isComputed());
  }

  private static String value(TableColumn column) {
    String missing =
        LEGACY_LARGE.contains(column.type().kind())
            ? "kind IN (1, 3)"
            : column.type().isMax() ? "kind = 3 AND NOT " + changed(column) : "false";
    return "CASE WHEN %s THEN NULL WHEN kind IN (1, 3) THEN old_%s ELSE new_%2$s END"
        .formatted(missing, column.physicalName());
  }

  private static String changed(TableColumn column) {
    return "(old_%s IS DISTINCT FROM new_%1$s)".formatted(column.physicalName());
  }

  /** A bit for each captured column, the first of them at the right. */
  private String mask(Capture capture) {
    List<TableColumn> captured = capture.captured();
    Deque<String> bytes = new ArrayDeque<>();
    for (int first = 0; first < captured.size(); first += 8) {
      StringJoiner bits = new StringJoiner(" + ", "printf('%02X', ", ")");
      for (int i = first; i < Math.min(first + 8, captured.size()); i++) {
        String changed = source(captured.get(i)).map(Capturing::changed).orElse("false");
        bits.add(
            "CASE WHEN kind < 3 OR %s THEN %s ELSE 0 END".formatted(changed, 1 << (i - first)));
      }
      bytes.addFirst(bits.toString());
    }
    return "unhex(concat(" + String.join(", ", bytes) + "))";
  }

  private Target open(String table, Mode mode) {
    Query.Named name = new Query.Named(new Name(List.of(Capture.SCHEMA, table)), null, List.of());
    return new Target(target.binder(), target.binder().sources().open(name, mode));
  }

  private static void append(Target table, String query) {
    table.append(Contents.Write.INSERT, table.newPart(query, 0));
  }
}
