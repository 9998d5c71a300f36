package io.github.fbcp.local.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.storage.Stage;
import io.github.fbcp.local.tds.transport.ServerCertificate;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Talks to a session as the wire protocol does, and writes its replies as one line of text. */
final class Client implements Replies, AutoCloseable {
  final Session session;
  final List<Object[]> rows = new ArrayList<>();
  final List<SqlError> errors = new ArrayList<>();
  final List<String> events = new ArrayList<>();
  private final List<String> answers = new ArrayList<>();
  List<Column> columns = List.of();
  long count;

  Client(Database database) {
    this(database, Rights.OWNER, new Steps() {});
  }

  Client(Database database, Rights rights, Steps steps) {
    session = database.openSession("tester", rights, steps);
  }

  static Database open(Profile profile, Quirk... quirks) throws IOException {
    return open(null, profile, quirks);
  }

  static Database open(Path directory, Profile profile, Quirk... quirks) throws IOException {
    Stage unused = new Stage(Path.of("target"), ServerCertificate::generate, 0);
    return Database.open(
        new Database.Settings(
            directory, "db", profile, false, Set.of(quirks), new Containers(unused, null)));
  }

  /** The rows, as {@code 1,a; 2,b}, and the errors, as {@code error 208}. */
  String ask(String sql, Parameter... parameters) {
    return answer(() -> session.execute(sql, List.of(parameters), this));
  }

  void run(String sql) {
    ask(sql);
    assertThat(errors).as(sql).isEmpty();
  }

  /** Announces a bulk load whose rows have the given types. */
  BulkLoad startBulk(String statement, SqlType... types) {
    run("INSERT BULK " + statement);
    BulkLoad load = session.bulkLoad();
    load.begin(Arrays.stream(types).map(type -> new Column("", type, true)).toList());
    return load;
  }

  /** Loads one column's values. */
  String bulk(String statement, SqlType type, Object... values) {
    BulkLoad load = startBulk(statement, type);
    Arrays.stream(values).forEach(value -> load.add(new Object[] {value}));
    return answer(() -> load.finish(this));
  }

  private String answer(Runnable request) {
    rows.clear();
    errors.clear();
    answers.clear();
    request.run();
    return String.join("; ", answers);
  }

  @Override
  public void columns(List<Column> described) {
    columns = described;
  }

  @Override
  public void row(Object[] values) {
    rows.add(values);
    answers.add(Arrays.stream(values).map(Client::text).collect(Collectors.joining(",")));
  }

  @Override
  public void done(Command command, long reported) {
    count = reported;
  }

  @Override
  public void error(SqlError error) {
    errors.add(error);
    answers.add("error " + error.number());
  }

  @Override
  public void info(int number, String message) {
    answers.add(message);
  }

  @Override
  public void transactionBegan(long id) {
    events.add("began");
  }

  @Override
  public void transactionEnded(long id, boolean committed) {
    events.add(committed ? "committed" : "rolled back");
  }

  @Override
  public void databaseChanged(String name) {
    answers.add("using " + name);
  }

  @Override
  public void close() {
    session.close();
  }

  private static String text(Object value) {
    if (value instanceof byte[] bytes) {
      return "0x" + HexFormat.of().formatHex(bytes);
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }
}
