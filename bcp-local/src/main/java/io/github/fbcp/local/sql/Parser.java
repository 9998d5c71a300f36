package io.github.fbcp.local.sql;

import io.github.fbcp.local.sql.Token.Form;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Parses batches: control flow, transactions and settings here, and other statements through their
 * own parsers. Every method throws {@link SqlError} for text it cannot read.
 */
public final class Parser {

  private static final Statement NOTHING = new Statement.Block(List.of());

  private final Tokens in;

  private final ExpressionParser expressions;
  private final DefinitionParser definitions;
  private final ManipulationParser manipulations;
  private final StatisticsParser statistics;
  private int statementsSeen;
  private boolean knowsCopy;

  private Parser(String sql) {
    in = new Tokens(sql);
    QueryParser queries = new QueryParser(in);
    expressions = queries.expressions();
    definitions = new DefinitionParser(in, queries);
    manipulations = new ManipulationParser(in, queries, definitions);
    statistics = new StatisticsParser(in);
  }

  /** A batch. Only Fabric knows COPY INTO; to SQL Server it is a syntax error. */
  public static Statement batch(String sql, boolean fabric) {
    return whole(
        sql,
        parser -> {
          parser.knowsCopy = fabric;
          return parser.block(true);
        });
  }

  public static Expr value(String sql) {
    return whole(sql, parser -> parser.expressions.value());
  }

  /** The name of an object as it is written in a string, where keywords need no brackets. */
  public static Name name(String text) {
    return whole(text, Parser::looseName);
  }

  /** The parameter list of sp_executesql. */
  public static List<Statement.Declare> parameters(String sql) {
    return sql.isBlank()
        ? List.of()
        : whole(sql, parser -> parser.in.commaList(parser::declaration));
  }

  private static <T> T whole(String sql, Function<Parser, T> rule) {
    Parser parser = new Parser(sql);
    T result = rule.apply(parser);
    if (!parser.in.atEnd()) {
      throw parser.in.syntaxError();
    }
    return result;
  }

  private Name looseName() {
    List<String> parts = new ArrayList<>();
    do {
      parts.add(
          in.at(".") ? "" : in.peek().form() == Form.WORD ? in.next().text() : in.identifier());
    } while (in.accept("."));
    return new Name(parts);
  }

  private Statement block(boolean outermost) {
    List<Statement> statements = new ArrayList<>();
    while (outermost ? !in.atEnd() : !in.accept("END")) {
      if (!in.accept(";")) {
        statements.add(statement());
      }
    }
    return new Statement.Block(statements);
  }

  private Statement statement() {
    Statement statement = in.nested(this::bareStatement);
    in.accept(";");
    return statement;
  }

  private Statement bareStatement() {
    boolean first = statementsSeen++ == 0;
    if (statistics.atStatement()) {
      return statistics.statement();
    }
    if (manipulations.atStatement()) {
      return manipulations.statement();
    }
    if (first
        && in.atIdentifier()
        && (in.peek(1).is(".") || in.peek().upperCase().startsWith("SP_"))) {
      return execute();
    }
    if (!first && in.at("CREATE", "SCHEMA")) {
      throw new SqlError(
          111, 15, 1, "'CREATE SCHEMA' must be the first statement in a query batch.");
    }
    String keyword = in.next(Form.WORD).upperCase();
    return switch (keyword) {
      case "CREATE" -> definitions.create();
      case "ALTER" -> definitions.alter();
      case "DROP" -> definitions.drop();
      case "TRUNCATE" -> truncate();
      case "COPY" -> copy();
      case "BEGIN" -> begin();
      case "COMMIT" -> commit();
      case "ROLLBACK" -> new Statement.Rollback(transactionName());
      case "SAVE" -> save();
      case "IF" ->
          new Statement.If(
              expressions.condition(), statement(), in.accept("ELSE") ? statement() : NOTHING);
      case "DECLARE" -> new Statement.Block(in.commaList(this::declaration));
      case "SET" -> set();
      case "USE" -> new Statement.Use(in.identifier());
      case "EXEC", "EXECUTE" -> execute();
      case "THROW" ->
          new Statement.Throw(
              expressions.value(), expressions.valueAfter(","), expressions.valueAfter(","));
      case "PRINT" -> new Statement.Print(expressions.value());
      case "RETURN" -> new Statement.Return();
      case "WAITFOR" -> new Statement.WaitFor(expressions.valueAfter("DELAY"));
      case "DBCC" -> dbcc();
      default -> throw SqlError.unsupported("the statement " + keyword);
    };
  }

  private Statement copy() {
    if (!knowsCopy || !in.accept("INTO")) {
      throw in.syntaxError();
    }
    return new CopyParser(in, expressions).copyInto();
  }

  private Statement truncate() {
    in.expect("TABLE");
    return new Statement.Truncate(in.name());
  }

  private Statement begin() {
    in.refuse("TRY", "DISTRIBUTED");
    return in.at("TRAN") || in.at("TRANSACTION")
        ? new Statement.Begin(transactionName())
        : block(false);
  }

  private Statement commit() {
    // SQL Server ignores the name.
    transactionName();
    return new Statement.Commit();
  }

  private Statement save() {
    String name = transactionName();
    if (name == null) {
      throw in.syntaxError();
    }
    return new Statement.Save(name);
  }

  private @Nullable String transactionName() {
    boolean mayBeNamed = !in.accept("WORK") && (in.accept("TRAN") || in.accept("TRANSACTION"));
    return mayBeNamed && in.atIdentifier() ? in.identifier() : null;
  }

  private Statement.Declare declaration() {
    String variable = in.next(Form.VARIABLE).text();
    in.accept("AS");
    in.refuse("TABLE", "CURSOR");
    TypeName type = expressions.type();
    in.refuse("OUTPUT", "OUT");
    return new Statement.Declare(
        variable, type, in.accept("=") ? expressions.value() : new Expr.Null());
  }

  private Statement set() {
    if (in.peek().form() == Form.VARIABLE) {
      String variable = in.next().text();
      return new Statement.Assign(variable, expressions.assigned(new Expr.Variable(variable)));
    }
    if (in.accept("IDENTITY_INSERT")) {
      Name table = in.name();
      boolean on = in.at("ON");
      in.expect(on ? "ON" : "OFF");
      return new Statement.IdentityInsert(table, on);
    }
    if (in.accept("TRANSACTION", "ISOLATION", "LEVEL")) {
      boolean twoWords = in.at("READ") || in.at("REPEATABLE");
      String level = in.next().upperCase() + (twoWords ? " " + in.next().upperCase() : "");
      return new Statement.SetOption("TRANSACTION ISOLATION LEVEL", level);
    }
    List<String> options = in.commaList(() -> in.next(Form.WORD).upperCase());
    String value = in.at("-") ? String.valueOf(in.integer()) : in.next().upperCase();
    return new Statement.Block(
        options.stream().<Statement>map(option -> new Statement.SetOption(option, value)).toList());
  }

  private Statement execute() {
    if (in.at("(")) {
      Expr text = in.parenthesized(expressions::value);
      return new Statement.Execute(
          new Name(List.of("sp_executesql")), List.of(new Statement.Argument(null, text)));
    }
    Name procedure = in.name();
    boolean bare = in.peek().form() == Form.WORD || in.at(";") || in.atEnd();
    return new Statement.Execute(procedure, bare ? List.of() : in.commaList(this::argument));
  }

  private Statement.Argument argument() {
    String name = in.peek(1).is("=") ? in.next(Form.VARIABLE).text() : null;
    Expr value = name == null ? expressions.value() : expressions.valueAfter("=");
    in.refuse("OUTPUT", "OUT");
    return new Statement.Argument(name, value);
  }

  private Statement dbcc() {
    if (!in.accept("CHECKIDENT", "(")) {
      throw SqlError.unsupported("DBCC " + in.peek().upperCase());
    }
    Name table = name(in.next().text());
    boolean reseed = !in.accept(",", "NORESEED");
    Long value = reseed && in.accept(",", "RESEED") && in.accept(",") ? in.integer() : null;
    in.expect(")");
    in.accept("WITH", "NO_INFOMSGS");
    return new Statement.CheckIdent(table, reseed, value);
  }
}
