package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Column.Collation;
import io.github.fbcp.internal.type.Column.Origin;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the columns of each {@code CREATE TABLE} in a script, and passes over all else. */
final class ScriptParser {
  private static final SqlType STAND_IN = SqlType.sized(SqlType.Kind.NVARCHAR, SqlType.MAX);
  private static final Map<String, String> SYNONYMS =
      Map.of(
          "integer", "int",
          "dec", "decimal",
          "character", "char",
          "double", "float",
          "rowversion", "timestamp");

  /** A type, and whether its columns are nullable where they do not say. */
  private record Declared(String name, SqlType type, boolean nullable) {}

  private final ScriptTokens tokens;
  private final Map<String, Declared> aliases = new HashMap<>();

  ScriptParser(String sql) {
    tokens = new ScriptTokens(sql);
    aliases.put(
        "sysname", new Declared("nvarchar", SqlType.sized(SqlType.Kind.NVARCHAR, 128), false));
  }

  List<Script.Definition> tables() {
    List<Script.Definition> tables = new ArrayList<>();
    while (!tokens.atEnd()) {
      if (!tokens.accept("CREATE")) {
        tokens.advance();
      } else if (tokens.accept("TYPE")) {
        alias();
      } else if (tokens.accept("TABLE") && !tokens.is(",")) {
        TableName name = qualifiedName();
        // Without a bracket it is a permission, a FileTable or CREATE TABLE AS SELECT.
        if (tokens.accept("(")) {
          tables.add(new Script.Definition(name, columns()));
        }
      }
    }
    if (tables.isEmpty()) {
      throw new Failure(
          ErrorCode.SOURCE_MALFORMED, "it is neither a format file nor a CREATE TABLE script");
    }
    return tables;
  }

  private TableName qualifiedName() {
    TableName name = new TableName("", tokens.name("a name"));
    while (tokens.accept(".")) {
      name = new TableName(name.table(), tokens.is(".") ? "" : tokens.name("a name"));
    }
    return name;
  }

  private void alias() {
    String name = lower(qualifiedName().table());
    if (tokens.accept("FROM")) {
      Declared base = type();
      aliases.put(name, new Declared(base.name, base.type, !tokens.is("NOT")));
    }
  }

  private List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    Set<String> key = new HashSet<>();
    do {
      if (Stream.of("CONSTRAINT", "PRIMARY", "UNIQUE", "FOREIGN", "CHECK", "INDEX")
          .anyMatch(tokens::is)) {
        constraint(key);
      } else if (!tokens.is(")")) {
        boolean maybePeriod = tokens.is("PERIOD");
        String name = tokens.name("a column's name");
        if (maybePeriod && tokens.is("FOR")) {
          constraint(key);
        } else {
          columns.add(column(name));
        }
      }
    } while (tokens.accept(","));
    if (columns.isEmpty()) {
      throw tokens.malformed("the table has no columns");
    }
    tokens.expect(")");
    return columns.stream().map(c -> key.contains(lower(c.name())) ? c.notNull() : c).toList();
  }

  /** A primary key makes its columns NOT NULL, which changes their native form. */
  private void constraint(Set<String> key) {
    boolean primary = false;
    while (!atEndOfItem()) {
      primary |= tokens.is("PRIMARY");
      if (primary && tokens.accept("(")) {
        do {
          key.add(lower(tokens.name("a column's name")));
          while (!atEndOfItem()) {
            tokens.skip();
          }
        } while (tokens.accept(","));
        tokens.expect(")");
        primary = false;
      } else {
        tokens.skip();
      }
    }
  }

  private Column column(String name) {
    boolean computed = tokens.accept("AS");
    // A bare "timestamp" is both the name and the type.
    Declared declared =
        computed
            ? new Declared(Script.COMPUTED, STAND_IN, true)
            : atEndOfItem() && lower(name).equals("timestamp") ? sized("timestamp") : type();
    boolean nullable = declared.nullable;
    Origin origin = computed || declared.name.equals("timestamp") ? Origin.SERVER : Origin.NONE;
    Collation collation = Collation.NONE;
    while (!atEndOfItem()) {
      if (tokens.accept("NOT")) {
        nullable &= !tokens.accept("NULL");
      } else if (tokens.accept("NULL")) {
        nullable = true;
      } else if (tokens.accept("DEFAULT") || tokens.accept("SET")) {
        // The NULL of DEFAULT NULL or ON DELETE SET NULL says nothing of the column.
        tokens.accept("NULL");
      } else if (tokens.is("IDENTITY") || tokens.is("PRIMARY")) {
        origin = tokens.is("IDENTITY") ? Origin.IDENTITY : origin;
        nullable = false;
        tokens.advance();
      } else if (tokens.accept("COLLATE")) {
        String collationName = tokens.name("a collation");
        if (!collationName.matches("\\w+")) {
          throw tokens.malformed(Wording.quote(collationName) + " is not a collation's name");
        }
        collation =
            new Collation(collationName, CodePages.ofCollation(collationName).orElse(UTF_8));
      } else {
        tokens.skip();
      }
    }
    return new Column(name, declared.type, nullable, origin, collation, declared.name);
  }

  private boolean atEndOfItem() {
    return tokens.is(",") || tokens.is(")");
  }

  private Declared type() {
    boolean national = tokens.accept("NATIONAL");
    String written = lower(qualifiedName().table());
    Declared alias = aliases.get(written);
    if (alias != null) {
      return alias;
    }
    tokens.accept("PRECISION");
    String name = (tokens.accept("VARYING") ? "var" : "") + SYNONYMS.getOrDefault(written, written);
    return sized(national ? "n" + name : name);
  }

  private Declared sized(String name) {
    boolean decimal = name.equals("decimal") || name.equals("numeric");
    boolean timed = List.of("time", "datetime2", "datetimeoffset").contains(name);
    int size = decimal ? 18 : timed ? Storage.TIME_SCALE : name.equals("float") ? 53 : 1;
    int scale = 0;
    boolean known = SqlType.named(name, size, scale).isPresent();
    if (known && !name.equals("xml") && tokens.accept("(")) {
      size = name.contains("var") && tokens.accept("max") ? SqlType.MAX : number();
      scale = tokens.accept(",") ? number() : 0;
      int most = decimal ? SqlType.MAX_PRECISION : timed ? Storage.TIME_SCALE : SqlType.MAX_BYTES;
      if (size > most || (size == 0 && !timed) || (scale > 0 && scale > size)) {
        throw tokens.malformed("type " + name + " cannot have that size");
      }
      tokens.expect(")");
    }
    String actual = name.equals("float") && size <= 24 ? "real" : name;
    SqlType type = SqlType.named(actual, size, timed ? size : scale).orElse(STAND_IN);
    return new Declared(actual, type, !name.equals("timestamp"));
  }

  private int number() {
    String digits = tokens.name("a number");
    if (!digits.matches("\\d{1,9}")) {
      throw tokens.malformed("a type's size is not a number");
    }
    return Integer.parseInt(digits);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
