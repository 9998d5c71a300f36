package io.github.fbcp.local.sql;

import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses CREATE, ALTER and DROP, each from after its first word. */
final class DefinitionParser {
  private final Tokens in;
  private final QueryParser queries;

  DefinitionParser(Tokens in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
  }

  Statement create() {
    if (in.accept("SCHEMA")) {
      String name = in.identifier();
      in.refuse("AUTHORIZATION");
      return new Statement.CreateSchema(name);
    }
    Name table = table("CREATE");
    Statement.Elements none = new Statement.Elements(List.of(), List.of());
    Statement.Elements elements = in.at("(") ? in.parenthesized(this::elements) : none;
    List<String> clusterBy =
        in.at("WITH", "(") && in.accept("WITH") ? in.parenthesized(this::clusterBy) : List.of();
    if (!elements.equals(none)) {
      return new Statement.CreateTable(table, elements, clusterBy, null);
    }
    in.expect("AS");
    return new Statement.CreateTable(table, none, clusterBy, queries.query(queries.with()));
  }

  Statement drop() {
    if (in.accept("SCHEMA")) {
      boolean ifExists = in.accept("IF", "EXISTS");
      return new Statement.DropSchema(in.identifier(), ifExists);
    }
    expectTable("DROP");
    boolean ifExists = in.accept("IF", "EXISTS");
    return new Statement.Block(in.commaList(() -> new Statement.DropTable(in.name(), ifExists)));
  }

  Statement alter() {
    Name table = table("ALTER");
    if (in.accept("ADD")) {
      return new Statement.AddToTable(table, elements());
    }
    if (in.accept("DROP", "COLUMN")) {
      boolean ifExists = in.accept("IF", "EXISTS");
      return new Statement.DropColumns(table, in.commaList(in::identifier), ifExists);
    }
    if (in.accept("DROP", "CONSTRAINT")) {
      boolean ifExists = in.accept("IF", "EXISTS");
      return new Statement.DropConstraint(table, in.identifier(), ifExists);
    }
    throw SqlError.unsupported("ALTER TABLE ... " + in.next().upperCase());
  }

  /** Columns and keys, in any order. */
  Statement.Elements elements() {
    List<Statement.ColumnSpec> columns = new ArrayList<>();
    List<Statement.KeySpec> keys = new ArrayList<>();
    do {
      if (in.atIdentifier()) {
        columns.add(column(keys));
      } else {
        keys.add(key(constraintName(), null));
      }
    } while (in.accept(","));
    return new Statement.Elements(columns, keys);
  }

  private Name table(String verb) {
    expectTable(verb);
    return in.name();
  }

  private void expectTable(String verb) {
    if (!in.accept("TABLE")) {
      throw SqlError.unsupported(verb + " " + in.next().upperCase());
    }
  }

  private List<String> clusterBy() {
    if (!in.accept("CLUSTER", "BY")) {
      throw SqlError.unsupported("the table option " + in.next().upperCase());
    }
    return in.parenthesizedList(in::identifier);
  }

  private Statement.ColumnSpec column(List<Statement.KeySpec> keys) {
    String name = in.identifier();
    if (in.accept("AS")) {
      String formula = in.textOf(queries.expressions()::value);
      in.accept("PERSISTED");
      return new Statement.ColumnSpec(name, null, null, null, null, formula);
    }
    TypeName type = queries.expressions().type();
    String collation = null;
    Boolean nullable = null;
    List<Long> identity = null;
    String defaultValue = null;
    while (true) {
      String constraint = constraintName();
      if (in.accept("COLLATE")) {
        collation = in.identifier();
      } else if (in.accept("NULL")) {
        nullable = true;
      } else if (in.accept("NOT", "NULL")) {
        nullable = false;
      } else if (in.accept("IDENTITY")) {
        identity = in.at("(") ? in.parenthesized(this::seedAndIncrement) : List.of();
      } else if (in.accept("DEFAULT")) {
        defaultValue = in.textOf(queries.expressions()::value);
      } else if (constraint != null || in.at("PRIMARY") || in.at("UNIQUE")) {
        keys.add(key(constraint, name));
      } else {
        return new Statement.ColumnSpec(name, type, collation, nullable, identity, defaultValue);
      }
    }
  }

  private List<Long> seedAndIncrement() {
    long seed = in.integer();
    in.expect(",");
    return List.of(seed, in.integer());
  }

  private @Nullable String constraintName() {
    String name = in.accept("CONSTRAINT") ? in.identifier() : null;
    in.refuse("CHECK", "FOREIGN", "REFERENCES", "INDEX", "SPARSE");
    return name;
  }

  private Statement.KeySpec key(@Nullable String name, @Nullable String column) {
    boolean primary = !in.accept("UNIQUE");
    if (primary) {
      in.expect("PRIMARY", "KEY");
    }
    boolean clustered = in.accept("CLUSTERED") || (!in.accept("NONCLUSTERED") && primary);
    List<String> columns =
        column == null ? in.parenthesizedList(in::sortedColumn) : List.of(column);
    return new Statement.KeySpec(name, primary, clustered, !in.accept("NOT", "ENFORCED"), columns);
  }
}
