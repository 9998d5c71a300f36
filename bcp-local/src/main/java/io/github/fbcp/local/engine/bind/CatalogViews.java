package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Catalog;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Routine;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The views of sys and INFORMATION_SCHEMA, made from the catalog whenever a query names one. */
final class CatalogViews {
  private static final List<String> NAMES =
      List.of(
          "sys.schemas",
          "sys.objects",
          "sys.tables",
          "sys.columns",
          "sys.identity_columns",
          "sys.types",
          "sys.indexes",
          "sys.index_columns",
          "sys.stats",
          "sys.stats_columns",
          "sys.databases",
          "INFORMATION_SCHEMA.SCHEMATA",
          "INFORMATION_SCHEMA.TABLES",
          "INFORMATION_SCHEMA.COLUMNS");

  private final Environment environment;
  private final Dialect dialect;
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  CatalogViews(Environment environment) {
    this.environment = environment;
    this.dialect = environment.dialect();
  }

  /** The {@code user_type_id} of a kind. */
  static int userTypeId(Kind kind) {
    return switch (kind) {
      case HIERARCHYID -> 128;
      case GEOMETRY -> 129;
      case GEOGRAPHY -> 130;
      default -> kind.systemTypeId();
    };
  }

  Optional<Relation> find(String schema, String name) {
    return NAMES.stream()
        .filter(known -> dialect.same(known, schema + "." + name))
        .findFirst()
        .map(known -> relation(fill(known)));
  }

  /** Fills the rows, and returns the columns, each a name with its type unless that is sysname. */
  private String fill(String view) {
    return switch (view) {
      case "sys.schemas" -> {
        catalog().schemas().forEach((id, name) -> add(name, id));
        yield "name schema_id:int";
      }
      case "sys.objects", "sys.tables" -> objects();
      case "sys.columns", "sys.identity_columns" -> columns(!view.equals("sys.columns"));
      case "sys.types" -> {
        for (Kind kind : Kind.values()) {
          add(kind.sqlName(), kind.systemTypeId(), userTypeId(kind), 4, false, kind.isClr());
        }
        add("sysname", Kind.NVARCHAR.systemTypeId(), 256, 4, false, false);
        yield "name system_type_id:tinyint user_type_id:int schema_id:int is_user_defined:bit is_assembly_type:bit";
      }
      case "sys.indexes" -> indexes();
      case "sys.index_columns" -> indexColumns();
      case "sys.stats" -> {
        for (Table table : catalog().tables().values()) {
          table
              .statistics()
              .forEach(each -> add(table.id(), each.name(), each.id(), false, true, false, null));
        }
        yield "object_id:int name stats_id:int auto_created:bit user_created:bit has_filter:bit filter_definition:max";
      }
      case "sys.stats_columns" -> {
        for (Table table : catalog().tables().values()) {
          table.statistics().forEach(each -> add(table.id(), each.id(), 1, each.column()));
        }
        yield "object_id:int stats_id:int stats_column_id:int column_id:int";
      }
      case "sys.databases" -> {
        add(dialect.database(), ServerFunctions.DATABASE_ID, dialect.collation().sqlName());
        yield "name database_id:int collation_name";
      }
      case "INFORMATION_SCHEMA.SCHEMATA" -> {
        catalog().schemas().values().forEach(name -> add(dialect.database(), name));
        yield "CATALOG_NAME SCHEMA_NAME";
      }
      case "INFORMATION_SCHEMA.TABLES" -> {
        committedTables()
            .forEach(table -> add(dialect.database(), table.schema(), table.name(), "BASE TABLE"));
        yield "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_TYPE";
      }
      default -> standardColumns();
    };
  }

  private String objects() {
    List<Long> tracked = Capture.all(environment).stream().map(each -> each.source().id()).toList();
    for (Table table : committedTables()) {
      long schemaId = catalog().schemaId(table.schema(), dialect).orElseThrow();
      add(
          table.name(),
          table.id(),
          schemaId,
          "U ",
          "USER_TABLE",
          table.created(),
          !dialect.isFabric() && table.schema().equals(Capture.SCHEMA),
          tracked.contains(table.id()));
    }
    return "name object_id:int schema_id:int type type_desc create_date:datetime is_ms_shipped:bit is_tracked_by_cdc:bit";
  }

  private String columns(boolean onlyIdentities) {
    for (Table table : catalog().tables().values()) {
      for (TableColumn entry :
          onlyIdentities ? table.identity().stream().toList() : table.columns()) {
        Column column = entry.column();
        SqlType type = column.type();
        add(
            table.id(),
            column.name(),
            entry.id(),
            type.kind().systemTypeId(),
            userTypeId(type.kind()),
            TypeRules.maxBytes(type),
            precision(type),
            type.scale(),
            collation(type),
            column.nullable(),
            column.identity(),
            column.computed(),
            entry.hasDefault() ? Integer.MAX_VALUE - table.id() : 0,
            false,
            0,
            null);
      }
    }
    return "object_id:int name column_id:int system_type_id:tinyint user_type_id:int max_length:smallint precision:tinyint scale:tinyint collation_name"
        + " is_nullable:bit is_identity:bit is_computed:bit default_object_id:int is_hidden:bit generated_always_type:tinyint encryption_type:int";
  }

  private String standardColumns() {
    for (Table table : committedTables()) {
      int position = 0;
      for (TableColumn column : table.columns()) {
        SqlType type = column.type();
        Kind kind = type.kind();
        boolean sized = kind.hasLength() || type.isMax();
        add(
            dialect.database(),
            table.schema(),
            table.name(),
            column.name(),
            ++position,
            column.hasDefault() ? "(" + column.expression() + ")" : null,
            column.isNullable() ? "YES" : "NO",
            kind.sqlName(),
            sized ? type.length() : null,
            sized ? TypeRules.maxBytes(type) : null,
            kind.isNumber() ? precision(type) : null,
            kind.isNumber() && !kind.isFloat() ? type.scale() : null,
            kind.isTemporal() ? type.scale() : null,
            collation(type));
      }
    }
    return "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION:int COLUMN_DEFAULT:max IS_NULLABLE DATA_TYPE"
        + " CHARACTER_MAXIMUM_LENGTH:int CHARACTER_OCTET_LENGTH:int NUMERIC_PRECISION:tinyint NUMERIC_SCALE:int DATETIME_PRECISION:smallint COLLATION_NAME";
  }

  private String indexes() {
    for (Table table : catalog().tables().values()) {
      if (table.keys().stream().noneMatch(Table.Key::clustered)) {
        add(table.id(), null, 0, 0, "HEAP", false, false, false);
      }
      for (Table.Key key : table.keys()) {
        add(
            table.id(),
            key.name(),
            indexId(table, key),
            key.clustered() ? 1 : 2,
            key.clustered() ? "CLUSTERED" : "NONCLUSTERED",
            true,
            key.primary(),
            !key.primary());
      }
    }
    return "object_id:int name index_id:int type:tinyint type_desc is_unique:bit is_primary_key:bit is_unique_constraint:bit";
  }

  private String indexColumns() {
    for (Table table : catalog().tables().values()) {
      for (int i = 0; i < table.clusterBy().size(); i++) {
        add(table.id(), 0, i + 1, table.clusterBy().get(i), 0, false, i + 1);
      }
      for (Table.Key key : table.keys()) {
        for (int i = 0; i < key.columns().size(); i++) {
          add(table.id(), indexId(table, key), i + 1, key.columns().get(i), i + 1, false, 0);
        }
      }
    }
    return "object_id:int index_id:int index_column_id:int column_id:int key_ordinal:tinyint is_included_column:bit"
        + (dialect.isFabric() ? " data_clustering_ordinal:tinyint" : "");
  }

  /** DuckDB asks for just the cells that the query needs. */
  private Relation relation(String header) {
    List<Field> fields = new ArrayList<>();
    StringJoiner sql =
        new StringJoiner(", ", "SELECT ", " FROM range(" + rows.size() + ") AS numbers(n)");
    for (String column : header.split(" ", -1)) {
      int index = fields.size();
      String[] parts = column.split(":", -1);
      SqlType type =
          parts.length == 1
              ? Types.sysname(dialect.collation())
              : parts[1].equals("max")
                  ? SqlType.text(Kind.NVARCHAR, SqlType.MAX, dialect.collation())
                  : SqlType.of(Kind.valueOf(parts[1].toUpperCase(Locale.ROOT)));
      Routine cell =
          row -> {
            Object value = rows.get(((Long) Objects.requireNonNull(row[0])).intValue())[index];
            return value instanceof Integer number ? Long.valueOf(number) : value;
          };
      Bound value =
          Bound.of(
              environment.duck().call(cell, List.of("n"), List.of(SqlType.BIGINT), type),
              type,
              true);
      sql.add(value.sql() + " AS " + Relation.output(index));
      fields.add(new Field(parts[0], value.withRank(Bound.Rank.COLUMN), null));
    }
    return new Relation(sql.toString(), fields, false);
  }

  private void add(@Nullable Object... row) {
    rows.add(row);
  }

  private Catalog catalog() {
    return environment.transaction().view();
  }

  private Collection<Table> committedTables() {
    if (dialect.isFabric()) {
      environment.transaction().awaitDefinitions();
    }
    return catalog().tables().values();
  }

  private static int indexId(Table table, Table.Key key) {
    return key.clustered() ? 1 : 2 + table.keys().indexOf(key);
  }

  private static @Nullable String collation(SqlType type) {
    return type.kind().isText() ? type.textCollation().sqlName() : null;
  }

  private static int precision(SqlType type) {
    int fraction = type.scale() == 0 ? 0 : type.scale() + 1;
    return switch (type.kind()) {
      case REAL -> 24;
      case FLOAT -> 53;
      case DATE -> 10;
      case TIME -> 8 + fraction;
      case SMALLDATETIME -> 16;
      case DATETIME, DATETIME2 -> 19 + fraction;
      case DATETIMEOFFSET -> 26 + fraction;
      default -> type.precision();
    };
  }
}
