package io.github.fbcp.local.engine.bind;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of change data capture, as Microsoft documents them. */
record CaptureFunctions(Binder binder) {
  private static final Pattern CHANGES = Pattern.compile("(?is)fn_cdc_get_(all|net)_changes_(.+)");
  private static final String MAX_LSN = "(SELECT MAX(start_lsn) FROM cdc." + Capture.COMMITS + ")";

  /** A row that came and went is left out, and one that went and came back is an update. */
  private static final String NET_CHANGES =
      """
      (SELECT [__$start_lsn], CASE WHEN [__$operation] IN (1, 3) THEN 1 ELSE %s END AS [__$operation],
        CAST(NULL AS varbinary(128)) AS [__$update_mask], %s
      FROM (SELECT *, MAX(CASE WHEN [__$first] = 1 AND [__$operation] = 2 THEN 1 ELSE 0 END) OVER (PARTITION BY %s) AS [__$new]
        FROM (SELECT *,
          ROW_NUMBER() OVER (PARTITION BY %3$s ORDER BY [__$start_lsn], [__$seqval], [__$operation]) AS [__$first],
          ROW_NUMBER() OVER (PARTITION BY %3$s ORDER BY [__$start_lsn] DESC, [__$seqval] DESC, [__$operation] DESC) AS [__$last]
          FROM %s) a) b
      WHERE [__$last] = 1 AND NOT ([__$new] = 1 AND [__$operation] = 1))\
      """;

  /** Binds one of those in the schema sys. */
  Bound scalar(Functions call) {
    return switch (binder.dialect().isFabric() ? "" : call.name()) {
      case "SYS.FN_CDC_GET_MAX_LSN" -> {
        call.arity(0, 0);
        yield Bound.constant(maxLsn(), Capture.LSN);
      }
      case "SYS.FN_CDC_GET_MIN_LSN" ->
          Bound.constant(
              Capture.named(call.arity(1, 1).keyword(0), binder.environment())
                  .map(Capture::start)
                  .orElse(new byte[10]),
              Capture.LSN);
      case "SYS.FN_CDC_INCREMENT_LSN" ->
          call.strict(
              Capture.LSN,
              values -> increment((byte[]) values[0]),
              call.operations().implicit(call.arity(1, 1).get(0), Capture.LSN));
      case "MIN_ACTIVE_ROWVERSION" ->
          Bound.constant(binder.counters().minActiveRowVersion(), SqlType.binary(Kind.BINARY, 8));
      default -> throw SqlError.unsupported("the function " + call.name());
    };
  }

  private byte @Nullable [] maxLsn() {
    Environment environment = binder.environment();
    boolean enabled =
        environment
            .transaction()
            .view()
            .table(Capture.SCHEMA, Capture.COMMITS, binder.dialect())
            .isPresent();
    return enabled ? lsn(Parser.value(MAX_LSN)) : null;
  }

  private static byte[] increment(byte[] lsn) {
    byte[] next = lsn.clone();
    int last = next.length - 1;
    while (last >= 0 && ++next[last] == 0) {
      last--;
    }
    return next;
  }

  private byte @Nullable [] lsn(Expr expression) {
    return (byte[])
        new Binder(binder.environment())
            .evaluate(expression, Capture.LSN, Conversion.Mode.IMPLICIT);
  }

  /** The query that a call of a table function stands for. */
  Query changes(Query.Call call) {
    Matcher name = CHANGES.matcher(call.name().last());
    if (!binder.dialect().same(call.name().fromEnd(1), Capture.SCHEMA) || !name.matches()) {
      throw SqlError.unsupported("the table function " + call.name());
    }
    boolean net = name.group(1).equalsIgnoreCase("net");
    Capture capture =
        Capture.named(name.group(2), binder.environment())
            .filter(found -> found.net() || !net)
            .orElseThrow(() -> Sources.invalidObject(call.name()));
    if (call.arguments().size() != 3) {
      throw outOfRange(call);
    }
    byte[] from = lsn(call.arguments().get(0));
    byte[] to = lsn(call.arguments().get(1));
    String filter = String.valueOf(binder.evaluate(call.arguments().get(2)).value());
    List<String> filters =
        net ? List.of("all", "all with mask", "all with merge") : List.of("all", "all update old");
    if (from == null
        || to == null
        || Arrays.compareUnsigned(from, capture.start()) < 0
        || Arrays.compareUnsigned(from, to) > 0
        || Arrays.compareUnsigned(to, maxLsn()) > 0
        || !filters.contains(filter)) {
      throw outOfRange(call);
    } else if (filter.equals("all with mask")) {
      throw SqlError.unsupported("the row filter 'all with mask'");
    }
    String rows =
        "cdc.%s WHERE [__$start_lsn] BETWEEN 0x%s AND 0x%s"
            .formatted(
                Name.quoted(capture.changes().name()),
                HexFormat.of().formatHex(from),
                HexFormat.of().formatHex(to));
    String columns = names(capture.captured());
    String sql =
        net
            ? NET_CHANGES.formatted(
                filter.equals("all") ? "4 - 2 * [__$new]" : "5",
                columns,
                names(capture.key()),
                rows)
            : "(SELECT [__$start_lsn], [__$seqval], [__$operation], [__$update_mask], %s FROM %s%s)"
                .formatted(columns, rows, filter.equals("all") ? " AND [__$operation] <> 3" : "");
    return ((Expr.Subquery) Parser.value(sql)).query();
  }

  private static String names(List<TableColumn> columns) {
    return columns.stream().map(column -> Name.quoted(column.name())).collect(joining(", "));
  }

  /** SQL Server's own words, which say nothing of the range. */
  private static SqlError outOfRange(Query.Call call) {
    return new SqlError(
        313,
        "An insufficient number of arguments were supplied for the procedure or function "
            + call.name()
            + " ... .");
  }
}
