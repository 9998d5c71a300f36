package io.github.fbcp.local.engine;

import static io.github.fbcp.local.sql.Name.quoted;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Capture;
import io.github.fbcp.local.engine.store.Catalog;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The procedures that manage change data capture. Each becomes a script over the schema cdc. */
final class CaptureProcedures {
  private static final Map<String, List<String>> PARAMETERS =
      Map.of(
          "sp_cdc_enable_db",
          List.of(),
          "sp_cdc_enable_table",
          List.of(
              "@source_schema",
              "@source_name",
              "@capture_instance",
              "@supports_net_changes",
              "@role_name"),
          "sp_cdc_disable_table",
          List.of("@source_schema", "@source_name", "@capture_instance"),
          "sp_cdc_cleanup_change_table",
          List.of("@capture_instance", "@low_water_mark", "@threshold"));

  private static final String ENABLE_DATABASE =
      """
      IF SCHEMA_ID('cdc') IS NULL BEGIN
        EXEC('CREATE SCHEMA cdc');
        CREATE TABLE cdc.change_tables (capture_instance nvarchar(128) NOT NULL,
          source_object_id int NOT NULL, start_lsn binary(10) NOT NULL, supports_net_changes bit NOT NULL);
        CREATE TABLE cdc.lsn_time_mapping (start_lsn binary(10) NOT NULL);
        INSERT INTO cdc.lsn_time_mapping VALUES (0x00000000000000000001)
      END\
      """;

  /** The instance starts just past what has been captured, as on SQL Server. */
  private static final String ENABLE_TABLE =
      """
      CREATE TABLE cdc.%s ([__$start_lsn] binary(10) NOT NULL, [__$end_lsn] binary(10) NULL,
        [__$seqval] binary(10) NOT NULL, [__$operation] int NOT NULL, [__$update_mask] varbinary(128) NULL, %s);
      INSERT INTO cdc.change_tables SELECT %s, %s, sys.fn_cdc_increment_lsn(sys.fn_cdc_get_max_lsn()), %s\
      """;

  private final Binder binder;
  private final String procedure;
  private final Map<String, Bound> arguments = new HashMap<>();

  CaptureProcedures(Binder binder, Name procedure, List<Statement.Argument> given) {
    this.binder = binder;
    this.procedure = procedure.last().toLowerCase(Locale.ROOT);
    List<String> known = requireNonNull(PARAMETERS.get(this.procedure));
    for (int i = 0; i < given.size(); i++) {
      String name = given.get(i).name();
      name = name != null ? name.toLowerCase(Locale.ROOT) : i < known.size() ? known.get(i) : "";
      if (!known.contains(name)) {
        throw SqlError.unsupported("the argument " + name + " of " + this.procedure);
      }
      arguments.put(name, binder.evaluate(given.get(i).value()));
    }
  }

  static boolean has(Name procedure, Dialect dialect) {
    return !dialect.isFabric() && PARAMETERS.containsKey(procedure.last().toLowerCase(Locale.ROOT));
  }

  String script() {
    if (procedure.equals("sp_cdc_enable_db")) {
      return "SET NOCOUNT ON; " + ENABLE_DATABASE;
    } else if (catalog().schemaId(Capture.SCHEMA, binder.dialect()).isEmpty()) {
      throw new SqlError(
          22901,
          "The database '"
              + binder.dialect().database()
              + "' is not enabled for Change Data Capture.");
    }
    return "SET NOCOUNT ON; SET XACT_ABORT ON; BEGIN TRAN; "
        + switch (procedure) {
          case "sp_cdc_enable_table" -> enable();
          case "sp_cdc_disable_table" -> disable(instance());
          default -> cleanUp(instance());
        }
        + "; COMMIT";
  }

  private String enable() {
    String schema = text("@source_schema");
    String name = text("@source_name");
    Table table =
        catalog()
            .table(schema, name, binder.dialect())
            .orElseThrow(
                () ->
                    new SqlError(
                        22931,
                        "Source table '"
                            + schema
                            + "."
                            + name
                            + "' does not exist in the current database."));
    boolean keyed = table.keys().stream().anyMatch(Table.Key::primary);
    boolean net =
        value("@supports_net_changes", SqlType.INT).map(flag -> !flag.equals(0L)).orElse(keyed);
    if (net && !keyed) {
      throw new SqlError(
          22939,
          "The parameter @supports_net_changes is set to 1, but the source table does not have a primary key defined.");
    }
    String instance = optionalText("@capture_instance").orElse(table.schema() + "_" + table.name());
    String columns =
        table.columns().stream().map(CaptureProcedures::captured).collect(joining(", "));
    return ENABLE_TABLE.formatted(
        quoted(instance + "_CT"), columns, literal(instance), table.id(), net ? 1 : 0);
  }

  private static String captured(TableColumn column) {
    SqlType type = column.type();
    return quoted(column.name())
        + " "
        + (type.kind() == Kind.TIMESTAMP ? "binary(8)" : type)
        + (type.kind().isText() ? " COLLATE " + type.textCollation().sqlName() : "")
        + " NULL";
  }

  private static String disable(Capture capture) {
    return "DROP TABLE cdc.%s; DELETE FROM cdc.change_tables WHERE capture_instance = %s"
        .formatted(quoted(capture.changes().name()), literal(capture.instance()));
  }

  /** What the cleanup job does when changes are older than the retention. */
  private String cleanUp(Capture capture) {
    byte[] mark = (byte[]) value("@low_water_mark", Capture.LSN).orElse(capture.start());
    String lsn = "0x" + HexFormat.of().formatHex(mark);
    boolean known =
        Arrays.equals(mark, capture.start())
            || binder
                    .evaluate(
                        Parser.value(
                            "(SELECT MAX(1) FROM cdc.lsn_time_mapping WHERE start_lsn = "
                                + lsn
                                + ")"))
                    .value()
                != null;
    if (!known) {
      throw new SqlError(
          22964,
          "LSN "
              + lsn
              + ", specified as the new low end point for change table cleanup, must represent the start_lsn value of a current entry in the cdc.lsn_time_mapping table.");
    }
    return """
        UPDATE cdc.change_tables SET start_lsn = %s WHERE capture_instance = %s AND start_lsn < %1$s;
        DELETE FROM cdc.%s WHERE [__$start_lsn] < %1$s\
        """
        .formatted(lsn, literal(capture.instance()), quoted(capture.changes().name()));
  }

  private Capture instance() {
    String name = text("@capture_instance");
    return Capture.named(name, binder.environment())
        .orElseThrow(
            () ->
                new SqlError(
                    22960, "Change data capture instance '" + name + "' has not been enabled."));
  }

  private Optional<Object> value(String name, SqlType type) {
    return Optional.ofNullable(arguments.get(name))
        .filter(given -> given.value() != null)
        .map(
            given ->
                new Conversion(given.type(), type, Conversion.Mode.IMPLICIT)
                    .apply(requireNonNull(given.value())));
  }

  private Optional<String> optionalText(String name) {
    return Optional.ofNullable(arguments.get(name)).map(Bound::value).map(String::valueOf);
  }

  private String text(String name) {
    return optionalText(name)
        .orElseThrow(
            () ->
                new SqlError(
                    201,
                    "Procedure or function '"
                        + procedure
                        + "' expects parameter '"
                        + name
                        + "', which was not supplied."));
  }

  private static String literal(String text) {
    return "N'" + text.replace("'", "''") + "'";
  }

  private Catalog catalog() {
    return binder.transaction().view();
  }
}
