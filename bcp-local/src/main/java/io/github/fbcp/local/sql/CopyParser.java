package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Parses what follows COPY INTO. */
record CopyParser(Tokens in, ExpressionParser expressions) {
  Statement copyInto() {
    Query.Named table = new Query.Named(in.name(), null, List.of());
    List<Statement.CopyColumn> columns =
        in.at("(") ? in.parenthesizedList(this::column) : List.of();
    in.expect("FROM");
    List<String> urls = in.commaList(in::string);
    Map<String, String> options = new HashMap<>();
    if (in.accept("WITH")) {
      options("", options);
    }
    return new Statement.CopyInto(table, columns, urls, options);
  }

  private Statement.CopyColumn column() {
    String name = in.identifier();
    Expr fallback = in.accept("DEFAULT") ? expressions.value() : new Expr.Null();
    Long field = in.peek().form() == Form.NUMBER ? in.integer() : null;
    if (field != null && (field < 1 || field > Integer.MAX_VALUE)) {
      throw new SqlError(102, 15, 1, "Incorrect syntax near '" + field + "'. Fields count from 1.");
    }
    String path = field == null && in.atString() ? in.string() : null;
    return new Statement.CopyColumn(name, fallback, field == null ? 0 : field.intValue(), path);
  }

  private void options(String prefix, Map<String, String> options) {
    in.expect("(");
    do {
      String name = prefix + in.next(Form.WORD).upperCase();
      in.expect("=");
      boolean credential = name.endsWith("CREDENTIAL");
      boolean counts = name.equals("MAXERRORS") || name.equals("FIRSTROW");
      String value = credential ? "" : counts ? Long.toString(in.integer()) : in.string();
      if (options.put(name, value) != null) {
        throw new SqlError(1039, 15, 1, "Option '" + name + "' is specified more than once.");
      }
      if (credential) {
        in.nested(
            () -> {
              options(name + " ", options);
              return options;
            });
      }
    } while (in.accept(","));
    in.expect(")");
  }
}
