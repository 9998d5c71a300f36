package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.Parameter;
import io.github.fbcp.local.engine.Session;
import io.github.fbcp.local.tds.codec.Reply;
import io.github.fbcp.local.type.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The system procedures through which clients run and prepare statements with parameters. */
final class Procedures {
  private static final Pattern PARAMETER_NAME = Pattern.compile("@[^\\s,]+");
  private static final Pattern OUTPUT = Pattern.compile("(?i)\\sout(put)?\\b");

  /** mssql-jdbc releases its handles with a batch of these. */
  private static final Pattern UNPREPARE = Pattern.compile("\\Gexec sp_unprepare ([0-9]{1,9});");

  private record Parameterized(String sql, List<String> parameters) {
    static Parameterized of(String sql, String declarations) {
      if (OUTPUT.matcher(declarations).find()) {
        throw SqlError.unsupported("output parameters");
      }
      return new Parameterized(
          sql, PARAMETER_NAME.matcher(declarations).results().map(MatchResult::group).toList());
    }
  }

  private final Session session;
  private final Map<Long, Parameterized> prepared = new HashMap<>();
  private int lastHandle;

  Procedures(Session session) {
    this.session = session;
  }

  void runBatch(String sql, Reply reply) {
    Matcher unprepare = UNPREPARE.matcher(sql);
    int end = 0;
    while (unprepare.find()) {
      prepared.remove(Long.valueOf(unprepare.group(1)));
      end = unprepare.end();
    }
    session.execute(sql.substring(end), List.of(), reply);
  }

  void run(Call call, Reply reply) {
    reply.beginProcedure();
    Integer handle = null;
    try {
      switch (call.procedure().toLowerCase(Locale.ROOT).replaceFirst("^sys\\.", "")) {
        case "sp_executesql" ->
            execute(Parameterized.of(call.text(0), call.text(1)), call.argumentsFrom(2), reply);
        case "sp_prepare" -> handle = prepare(call);
        case "sp_prepexec" -> {
          handle = prepare(call);
          execute(find(handle), call.argumentsFrom(3), reply);
        }
        case "sp_execute" -> execute(find(call.handle()), call.argumentsFrom(1), reply);
        case "sp_unprepare" -> prepared.remove(call.handle());
        default -> throw SqlError.unsupported("remote calls of " + call.procedure());
      }
    } catch (SqlError error) {
      reply.error(error);
    }
    reply.endProcedure(call.arguments().isEmpty() ? "" : call.arguments().get(0).name(), handle);
  }

  private int prepare(Call call) {
    Parameterized statement = Parameterized.of(call.text(2), call.text(1));
    prepared.put((long) ++lastHandle, statement);
    return lastHandle;
  }

  private Parameterized find(long handle) {
    Parameterized statement = prepared.get(handle);
    if (statement == null) {
      throw new SqlError(8179, "Could not find prepared statement with handle " + handle + ".");
    }
    return statement;
  }

  private void execute(Parameterized statement, List<Parameter> arguments, Reply reply) {
    List<String> declared = statement.parameters();
    if (arguments.size() > declared.size()) {
      throw new SqlError(8144, "Procedure or function has too many arguments specified.");
    }
    Map<String, Parameter> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < arguments.size(); i++) {
      Parameter argument = arguments.get(i);
      byName.put(argument.name().isEmpty() ? declared.get(i) : argument.name(), argument);
    }
    List<Parameter> parameters = new ArrayList<>();
    for (String name : declared) {
      Parameter argument = byName.get(name);
      if (argument == null) {
        throw new SqlError(
            8178,
            "The parameterized query expects the parameter '"
                + name
                + "', which was not supplied.");
      }
      parameters.add(new Parameter(name, argument.type(), argument.value()));
    }
    session.execute(statement.sql(), parameters, reply);
  }
}
