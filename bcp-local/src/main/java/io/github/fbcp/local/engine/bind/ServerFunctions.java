package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Catalog;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Statistic;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The functions that describe the server, the user and the catalog. */
record ServerFunctions(Functions call) {
  static final long DATABASE_ID = 5;

  Bound bind() {
    Environment environment = call.binder().environment();
    Catalog catalog = environment.transaction().view();
    return switch (call.name()) {
      case "DB_NAME" -> name(0, dialect().database());
      case "SUSER_SNAME", "SUSER_NAME" -> name(0, environment.user());
      case "USER_NAME" -> name(0, environment.isOwner() ? "dbo" : environment.user());
      case "SERVERPROPERTY" -> serverProperty(call.arity(1, 1).keyword(0));
      case "DATABASEPROPERTYEX" -> databaseProperty(call.arity(2, 2).keyword(1));
      case "COLLATIONPROPERTY" -> collationProperty(environment);
      case "SCHEMA_NAME" ->
          call.arguments().isEmpty() ? name(0, "dbo") : nameOf(catalog.schemas()::get);
      case "SCHEMA_ID" ->
          call.strict(
              SqlType.INT,
              values -> catalog.schemaId((String) values[0], dialect()).orElse(null),
              call.arity(1, 1).text(0));
      case "OBJECT_ID" -> {
        boolean tables =
            call.arity(1, 2).arguments().size() == 1 || call.keyword(1).strip().equals("u");
        yield call.strict(
            SqlType.INT,
            values ->
                table(catalog, (String) values[0])
                    .filter(unused -> tables)
                    .map(Table::id)
                    .orElse(null),
            call.text(0));
      }
      case "OBJECT_NAME" ->
          nameOf(id -> Optional.ofNullable(catalog.tables().get(id)).map(Table::name).orElse(null));
      case "OBJECT_SCHEMA_NAME" ->
          nameOf(
              id -> Optional.ofNullable(catalog.tables().get(id)).map(Table::schema).orElse(null));
      case "TYPE_NAME" ->
          nameOf(
              id ->
                  Arrays.stream(Kind.values())
                      .filter(kind -> CatalogViews.userTypeId(kind) == id)
                      .map(Kind::sqlName)
                      .findFirst()
                      .orElse(null));
      case "STATS_DATE" ->
          call.strict(
              SqlType.of(Kind.DATETIME),
              values ->
                  Optional.ofNullable(catalog.tables().get((Long) values[0])).stream()
                      .flatMap(table -> table.statistics().stream())
                      .filter(each -> each.id() == (Long) values[1])
                      .findAny()
                      .map(Statistic::updated)
                      .orElse(null),
              call.arity(2, 2).integer(0),
              call.integer(1));
      case "HAS_PERMS_BY_NAME" -> permission(catalog, environment.isOwner());
      default -> new CaptureFunctions(call.binder()).scalar(call);
    };
  }

  private Bound serverProperty(String property) {
    boolean fabric = dialect().isFabric();
    return switch (property) {
      case "engineedition" -> Bound.constant(fabric ? 11L : 3L, SqlType.INT);
      case "edition" -> name(1, fabric ? "SQL Azure" : "Developer Edition (64-bit)");
      case "productversion" -> name(1, dialect().productVersion());
      case "collation" -> name(1, dialect().collation().sqlName());
      default -> throw SqlError.unsupported("the server property " + property);
    };
  }

  private Bound databaseProperty(String property) {
    String value =
        switch (property) {
          case "edition" -> dialect().isFabric() ? "DataWarehouse" : null;
          case "collation" -> dialect().collation().sqlName();
          case "updateability" -> "READ_WRITE";
          default -> throw SqlError.unsupported("the database property " + property);
        };
    return call.strict(
        sysname(),
        values -> dialect().same((String) values[0], dialect().database()) ? value : null,
        call.text(0));
  }

  private Bound collationProperty(Environment environment) {
    if (dialect().isFabric()) {
      throw environment.disconnection("COLLATIONPROPERTY makes Fabric drop the connection.");
    }
    if (!call.arity(2, 2).keyword(1).equals("codepage")) {
      throw SqlError.unsupported("the collation property " + call.keyword(1));
    }
    return call.strict(
        SqlType.INT,
        values ->
            Collation.named((String) values[0])
                .map(collation -> (long) collation.codePage())
                .orElse(null),
        call.text(0));
  }

  private Bound permission(Catalog catalog, boolean owner) {
    String permission = call.arity(3, 3).keyword(2);
    boolean granted = owner || permission.equals("insert") || permission.equals("select");
    Predicate<String> exists =
        switch (call.keyword(1)) {
          case "database" -> unused -> true;
          case "schema" ->
              text ->
                  parse(text).flatMap(name -> catalog.schemaId(name.last(), dialect())).isPresent();
          case "object" -> text -> table(catalog, text).isPresent();
          default -> throw SqlError.unsupported("permissions on a " + call.keyword(1));
        };
    return call.operations()
        .call(
            SqlType.INT,
            List.of(call.text(0)),
            values -> granted && exists.test(Objects.toString(values[0], "")) ? 1L : 0L);
  }

  private Optional<Table> table(Catalog catalog, String text) {
    return parse(text)
        .filter(name -> Sources.isInDatabase(name, dialect()))
        .flatMap(name -> catalog.table(Sources.schemaPart(name), name.last(), dialect()));
  }

  private static Optional<Name> parse(String text) {
    try {
      return Optional.of(Parser.name(text));
    } catch (SqlError e) {
      return Optional.empty();
    }
  }

  private Bound name(int arity, String name) {
    call.arity(arity, arity);
    return Bound.constant(name, sysname());
  }

  private Bound nameOf(Function<Long, @Nullable String> lookup) {
    return call.strict(
        sysname(), values -> lookup.apply((Long) values[0]), call.arity(1, 1).integer(0));
  }

  private SqlType sysname() {
    return Types.sysname(dialect().collation());
  }

  private Dialect dialect() {
    return call.binder().dialect();
  }
}
