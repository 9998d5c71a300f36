package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.bind.Bound.Rank;
import io.github.fbcp.local.engine.bind.Scope.Source;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Storage;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds FROM clauses, and finds and locks the tables that a statement names. */
public final class Sources {
  private static final Set<String> PASSIVE_HINTS =
      Set.of("NOLOCK", "READCOMMITTED", "READUNCOMMITTED", "ROWLOCK", "PAGLOCK");
  private static final Set<String> SHARED_HINTS =
      Set.of("HOLDLOCK", "SERIALIZABLE", "REPEATABLEREAD");
  private static final Set<String> EXCLUSIVE_HINTS = Set.of("TABLOCKX", "XLOCK", "UPDLOCK");
  private static final int MAX_SOURCES = 4096;

  /** A FROM clause in DuckDB's SQL, which is empty if there is none, and its entries. */
  public record Clause(String sql, List<Source> sources) {}

  private final Binder binder;
  private int aliases;
  private boolean usesTables;
  private boolean usesCatalog;
  private boolean metDiscarded;

  Sources(Binder binder) {
    this.binder = binder;
  }

  /** The schema that a table's name means; refuses what the name cannot reach. */
  public static String schemaOf(Name name, Dialect dialect) {
    if (name.last().startsWith("#")) {
      throw dialect.isFabric() && name.last().startsWith("##")
          ? new SqlError(
              24581, "Global temporary tables are not supported in this edition of SQL Server.")
          : SqlError.unsupported("temporary tables");
    }
    if (!isInDatabase(name, dialect)) {
      throw invalidObject(name);
    }
    return schemaPart(name);
  }

  public String newAlias() {
    return "a" + ++aliases;
  }

  /** Whether a table that was read has rows that were only counted. */
  public boolean metDiscarded() {
    return metDiscarded;
  }

  /** Locks a name, and finds its table. */
  public Optional<Table> find(Name name, Mode mode) {
    return binder.transaction().open(schemaOf(name, binder.dialect()), name.last(), mode);
  }

  /** Locks a table as the statement and its hints ask. */
  public Table open(Query.Named named, Mode mode) {
    if (binder.dialect().isFabric() && !named.hints().isEmpty()) {
      throw SqlError.unsupported("table hints on the fabric profile");
    }
    Mode strongest = mode;
    for (String hint : named.hints()) {
      if (EXCLUSIVE_HINTS.contains(hint)
          || (mode != Mode.STABLE && (hint.equals("TABLOCK") || SHARED_HINTS.contains(hint)))) {
        strongest = Mode.EXCLUSIVE;
      } else if (SHARED_HINTS.contains(hint)) {
        strongest = strongest == Mode.STABLE ? Mode.SHARED : strongest;
      } else if (!PASSIVE_HINTS.contains(hint) && !hint.equals("TABLOCK")) {
        throw SqlError.unsupported("the table hint " + hint);
      }
    }
    usesTables = true;
    checkMixture();
    return find(named.name(), strongest).orElseThrow(() -> invalidObject(named.name()));
  }

  public Clause from(Query.@Nullable From from, Scope scope) {
    if (from == null) {
      return new Clause("", List.of());
    }
    Clause clause = entry(from, scope);
    Set<String> names = new HashSet<>();
    for (Source source : clause.sources) {
      if (!names.add(binder.dialect().fold(source.name()))) {
        throw new SqlError(
            1013,
            "The name '"
                + source.name()
                + "' is exposed twice in the FROM clause. Use correlation names to distinguish the objects.");
      }
    }
    return new Clause(" FROM " + clause.sql, clause.sources);
  }

  /** The scope of a computed column's formula: the stored columns, under an alias. */
  public static Scope formulaScope(Table table, String alias) {
    List<Field> stored =
        table.storedColumns().stream().map(column -> field(column, alias)).toList();
    Query.Named entry = new Query.Named(new Name(List.of(table.name())), null, List.of());
    return Scope.EMPTY.inner(List.of(new Source(entry, table.name(), alias, stored)));
  }

  static boolean isInDatabase(Name name, Dialect dialect) {
    return name.parts().size() <= 3
        && (name.fromEnd(2).isEmpty() || dialect.same(name.fromEnd(2), dialect.database()));
  }

  static String schemaPart(Name name) {
    return name.fromEnd(1).isEmpty() ? "dbo" : name.fromEnd(1);
  }

  private Clause entry(Query.From from, Scope scope) {
    if (from instanceof Query.Join join) {
      return join(join, scope);
    }
    if (aliases > MAX_SOURCES) {
      throw SqlError.unsupported("more than " + MAX_SOURCES + " tables in one statement");
    }
    if (from instanceof Query.Derived derived) {
      return derived(
          from,
          derived.alias(),
          derived.columns(),
          new Queries(binder).bindNested(derived.query(), scope));
    }
    if (from instanceof Query.Call call) {
      Query changes = new CaptureFunctions(binder).changes(call);
      return derived(
          from, call.alias(), List.of(), new Queries(binder).bindNested(changes, Scope.EMPTY));
    }
    Query.Named named = (Query.Named) from;
    String name = Objects.requireNonNullElse(named.alias(), named.name().last());
    for (int i = scope.ctes().size() - 1; i >= 0 && named.name().parts().size() == 1; i--) {
      Query.Cte cte = scope.ctes().get(i);
      if (binder.dialect().same(cte.name(), named.name().last())) {
        Scope earlier =
            new Scope(null, List.of(), scope.ctes().subList(0, i), null, scope.countsDiscarded());
        return derived(
            from, name, cte.columns(), new Queries(binder).bindNested(cte.query(), earlier));
      }
    }
    Optional<Relation> view =
        new CatalogViews(binder.environment())
            .find(schemaOf(named.name(), binder.dialect()), named.name().last());
    if (view.isPresent()) {
      usesCatalog = true;
      checkMixture();
      return derived(from, name, List.of(), view.get());
    }
    return table(named, name, scope);
  }

  private Clause join(Query.Join join, Scope scope) {
    Clause left = entry(join.left(), scope);
    Clause right = entry(join.right(), scope);
    boolean full = join.kind().equals("FULL");
    List<Source> sources = new ArrayList<>();
    left.sources.forEach(
        source -> sources.add(full || join.kind().equals("RIGHT") ? source.nullable() : source));
    right.sources.forEach(
        source -> sources.add(full || join.kind().equals("LEFT") ? source.nullable() : source));
    String on = join.on() == null ? "" : " ON " + binder.condition(join.on(), scope.inner(sources));
    return new Clause(
        "(" + left.sql + " " + join.kind() + " JOIN " + right.sql + on + ")", sources);
  }

  private Clause derived(Query.From entry, String name, List<String> columns, Relation relation) {
    String alias = newAlias();
    List<Field> fields = new ArrayList<>(relation.fieldsOf(alias));
    if (!columns.isEmpty() && columns.size() != fields.size()) {
      throw new SqlError(
          columns.size() < fields.size() ? 8158 : 8159,
          "'" + name + "' does not have as many columns as its column list.");
    }
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      String column = columns.isEmpty() ? field.name() : columns.get(i);
      if (column.isEmpty()) {
        throw new SqlError(
            8155, "No column name was specified for column " + (i + 1) + " of '" + name + "'.");
      }
      if (!seen.add(binder.dialect().fold(column))) {
        throw new SqlError(
            8156, "The column '" + column + "' was specified multiple times for '" + name + "'.");
      }
      fields.set(i, new Field(column, field.value(), field.origin()));
    }
    return new Clause(relation.as(alias), List.of(new Source(entry, name, alias, fields)));
  }

  private Clause table(Query.Named named, String name, Scope scope) {
    Table table = open(named, Mode.STABLE);
    Contents contents = binder.transaction().view().contents(table);
    metDiscarded |= contents.parts().discarded() > 0;
    long discarded = scope.countsDiscarded() ? contents.parts().discarded() : 0;
    String alias = newAlias();
    String scan = Storage.scan(table, contents.parts().ids(), discarded);
    List<String> computed = new ArrayList<>();
    for (TableColumn column : table.columns()) {
      if (column.isComputed()) {
        Expr formula = Parser.value(Objects.requireNonNull(column.expression()));
        computed.add(
            binder.value(formula, formulaScope(table, alias)).sql()
                + " AS "
                + column.physicalName());
      }
    }
    String sql =
        computed.isEmpty()
            ? scan
            : "SELECT *, " + String.join(", ", computed) + " FROM (" + scan + ") AS " + alias;
    Source source =
        new Source(
            named,
            name,
            alias,
            table.columns().stream().map(column -> field(column, alias)).toList());
    return new Clause(
        "(" + sql + ") AS " + alias, List.of(discarded > 0 ? source.nullable() : source));
  }

  private static Field field(TableColumn column, String alias) {
    Bound value = Bound.of(alias + "." + column.physicalName(), column.type(), column.isNullable());
    return new Field(column.name(), value.withRank(Rank.COLUMN), column);
  }

  private void checkMixture() {
    if (usesTables && usesCatalog && binder.dialect().isFabric()) {
      throw new SqlError(
          15816,
          "The query references an object that is not supported in distributed processing mode.");
    }
  }

  static SqlError invalidObject(Name name) {
    return new SqlError(208, "Invalid object name '" + name + "'.");
  }
}
