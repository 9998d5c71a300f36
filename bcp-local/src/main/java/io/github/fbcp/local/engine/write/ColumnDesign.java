package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.bind.Sources;
import io.github.fbcp.local.engine.bind.Types;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Parser;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns columns and keys as they were written into a table's, and checks them. */
record ColumnDesign(Binder binder) {
  private static final int MAX_COLUMNS = 1024;

  static SqlType type(Statement.ColumnSpec spec, Dialect dialect) {
    if (spec.type() == null) {
      throw new SqlError(
          173, 15, 1, "The definition for column '" + spec.name() + "' must include a data type.");
    }
    SqlType type =
        Types.declared(
            spec.type(),
            spec.collation() == null
                ? dialect.collation()
                : Types.collation(spec.collation(), dialect));
    if (spec.collation() != null) {
      Types.checkCollatable(type.kind());
    }
    return type;
  }

  /** The table with more columns and keys, under a storage that may be new. */
  Table extend(Table table, long storage, Statement.Elements elements) {
    List<TableColumn> columns = new ArrayList<>(table.columns());
    int lastId = columns.isEmpty() ? 0 : columns.get(columns.size() - 1).id();
    List<Statement.ColumnSpec> specs = elements.columns();
    for (int i = 0; i < specs.size(); i++) {
      if (dialect().isFabric()) {
        FabricRules.checkColumn(specs.get(i));
      }
      if (specs.get(i).type() != null) {
        columns.add(stored(lastId + i + 1, specs.get(i), elements.keys()));
      }
    }
    Table withStored = table.withColumns(storage, List.copyOf(columns));
    for (int i = 0; i < specs.size(); i++) {
      if (specs.get(i).type() == null) {
        columns.add(computed(lastId + i + 1, specs.get(i), withStored));
      }
    }
    columns.sort(Comparator.comparingInt(TableColumn::id));
    Table extended = checked(table.withColumns(storage, columns));
    for (Statement.KeySpec key : elements.keys()) {
      extended =
          extended.withKeys(
              Stream.concat(extended.keys().stream(), Stream.of(key(key, extended))).toList());
    }
    return extended;
  }

  /** Checks what concerns all columns together. */
  Table checked(Table table) {
    List<TableColumn> columns = table.columns();
    if (columns.size() > MAX_COLUMNS) {
      throw new SqlError(
          1702,
          "Column '"
              + columns.get(MAX_COLUMNS).name()
              + "' in table '"
              + table.name()
              + "' exceeds the maximum of "
              + MAX_COLUMNS
              + " columns.");
    }
    if (table.storedColumns().isEmpty()) {
      throw new SqlError(4923, "Table '" + table.name() + "' must have at least one data column.");
    }
    if (columns.stream().filter(TableColumn::isIdentity).count() > 1) {
      throw new SqlError(
          2744,
          "Multiple identity columns specified for table '"
              + table.name()
              + "'. Only one identity column per table is allowed.");
    }
    if (columns.stream().filter(TableColumn::isRowVersion).count() > 1) {
      throw new SqlError(2738, "A table can only have one timestamp column.");
    }
    Set<String> names = new HashSet<>();
    for (TableColumn column : columns) {
      if (!names.add(dialect().fold(column.name()))) {
        throw new SqlError(
            2705,
            "Column names in each table must be unique. Column name '"
                + column.name()
                + "' in table '"
                + table.name()
                + "' is specified more than once.");
      }
      if (dialect().isFabric()) {
        FabricRules.checkType(column.name(), column.type());
      }
      if (column.isComputed()) {
        formula(column.expression(), table);
      }
    }
    return table;
  }

  TableColumn existing(Table table, String name) {
    return table
        .column(name, dialect())
        .orElseThrow(
            () ->
                new SqlError(
                    1911,
                    "Column name '" + name + "' does not exist in the target table or view."));
  }

  private TableColumn stored(int id, Statement.ColumnSpec spec, List<Statement.KeySpec> keys) {
    SqlType type = type(spec, dialect());
    List<Long> identity = spec.identity();
    boolean wholeNumber =
        type.kind().isInteger() || (type.kind().isDecimalProper() && type.scale() == 0);
    if (identity != null
        && (!wholeNumber || Objects.equals(spec.nullable(), true) || spec.expression() != null)) {
      throw new SqlError(
          2749,
          "Identity column '"
              + spec.name()
              + "' must be a whole number that allows no NULL and has no default.");
    }
    if (spec.expression() != null) {
      binder
          .operations()
          .convert(
              binder.value(local(spec.expression()), Scope.EMPTY), type, Conversion.Mode.STORE);
    }
    boolean inPrimaryKey =
        keys.stream()
            .filter(Statement.KeySpec::primary)
            .flatMap(key -> key.columns().stream())
            .anyMatch(name -> dialect().same(name, spec.name()));
    boolean nullable =
        Objects.requireNonNullElse(
            spec.nullable(), identity == null && !inPrimaryKey && type.kind() != Kind.TIMESTAMP);
    List<Long> steps = identity == null || identity.isEmpty() ? List.of(1L, 1L) : identity;
    return new TableColumn(
        id,
        new Column(spec.name(), type, nullable, identity != null, false),
        spec.expression(),
        steps.get(0),
        steps.get(1));
  }

  private TableColumn computed(int id, Statement.ColumnSpec spec, Table table) {
    SqlType type = formula(spec.expression(), table).type();
    return new TableColumn(
        id, new Column(spec.name(), type, true, false, true), spec.expression(), 1, 1);
  }

  private Bound formula(@Nullable String text, Table table) {
    return binder.value(
        local(Objects.requireNonNull(text)), Sources.formulaScope(table, "formula"));
  }

  /** Parses a default or a formula, which can refer to nothing outside its row. */
  private static Expr local(String text) {
    Expr expression = Parser.value(text);
    if (reachesOut(expression)) {
      throw new SqlError(
          1046,
          15,
          1,
          "Subqueries and variables are not allowed in this context. Only scalar expressions are allowed.");
    }
    return expression;
  }

  private static boolean reachesOut(Expr expression) {
    return expression instanceof Expr.Subquery
        || expression instanceof Expr.Exists
        || expression instanceof Expr.InQuery
        || expression instanceof Expr.Variable
        || expression.operands().stream().anyMatch(ColumnDesign::reachesOut);
  }

  private Table.Key key(Statement.KeySpec spec, Table table) {
    if (dialect().isFabric() && (spec.enforced() || spec.clustered())) {
      throw new SqlError(
          24583,
          "Enforced and clustered constraints are not supported in this edition of SQL Server. Use NONCLUSTERED and NOT ENFORCED.");
    }
    if (!dialect().isFabric() && !spec.enforced()) {
      throw SqlError.syntaxNear("ENFORCED");
    }
    if (spec.primary() && table.keys().stream().anyMatch(Table.Key::primary)) {
      throw new SqlError(
          1779, "Table '" + table.name() + "' already has a primary key defined on it.");
    }
    List<TableColumn> columns = spec.columns().stream().map(name -> existing(table, name)).toList();
    for (TableColumn column : columns) {
      if (column.type().isMax() || column.isComputed()) {
        throw new SqlError(
            1919,
            "Column '"
                + column.name()
                + "' in table '"
                + table.name()
                + "' is of a type that is invalid for use as a key column in an index.");
      }
      if (spec.primary() && column.isNullable()) {
        throw new SqlError(
            8111,
            "Cannot define PRIMARY KEY constraint on nullable column in table '"
                + table.name()
                + "'.");
      }
    }
    String name =
        spec.name() != null
            ? spec.name()
            : (spec.primary() ? "PK__" : "UQ__") + binder.counters().nextId();
    boolean taken =
        Stream.concat(Stream.of(table), binder.transaction().view().tables().values().stream())
            .filter(other -> other.schema().equals(table.schema()))
            .flatMap(other -> other.keys().stream())
            .anyMatch(other -> dialect().same(other.name(), name));
    if (taken) {
      throw Definitions.alreadyExists(name);
    }
    return new Table.Key(
        name,
        spec.primary(),
        spec.clustered(),
        spec.enforced(),
        columns.stream().map(TableColumn::id).toList());
  }

  private Dialect dialect() {
    return binder.dialect();
  }
}
