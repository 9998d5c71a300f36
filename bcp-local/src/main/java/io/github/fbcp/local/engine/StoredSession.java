package io.github.fbcp.local.engine;

import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Types;
import io.github.fbcp.local.engine.store.Cancelled;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Store;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session: the state that outlives a batch, and what an error does to it. */
final class StoredSession implements Session {
  /** Errors after which SQL Server rolls back, even with XACT_ABORT off. */
  private static final Set<Integer> DOOMING = Set.of(241, 245, 1205, 8114, 8169, 8630);

  /** Errors after which SQL Server goes on with the next statement. */
  private static final Set<Integer> PASSING =
      Set.of(242, 512, 515, 544, 1222, 2627, 2628, 3701, 3902, 3903, 8115, 8134, 8152);

  private final Store store;
  private final Database.Settings settings;
  private final String user;
  private final Rights rights;
  private final Steps steps;
  private final Duck duck;
  private final Transactions transactions;
  private Options options = new Options();
  private @Nullable PendingBulkLoad bulkLoad;
  private long rowCount;
  private int lastError;

  StoredSession(Store store, Database.Settings settings, String user, Rights rights, Steps steps) {
    this.settings = settings;
    this.store = store;
    this.user = user;
    this.rights = rights;
    this.steps = steps;
    this.duck = store.connect();
    this.transactions = new Transactions(store, duck);
  }

  @Override
  public void execute(String sql, List<Parameter> parameters, Replies replies) {
    duck.clearCancel();
    try {
      if (bulkLoad != null) {
        bulkLoad.failWithoutRows(replies);
        return;
      }
      Variables variables = new Variables(this);
      parameters.forEach(
          parameter -> variables.declare(parameter.name(), parameter.type(), parameter.value()));
      new Batch(variables, replies, 0).run(sql);
    } catch (Cancelled e) {
      interrupted(replies);
    }
  }

  @Override
  public @Nullable BulkLoad bulkLoad() {
    return bulkLoad;
  }

  @Override
  public void fail(SqlError error, Replies replies) {
    dropBulkLoad();
    transactions.abort(replies);
    report(error, replies);
  }

  @Override
  public void cancel() {
    duck.cancel();
  }

  @Override
  public void reset(Replies replies) {
    dropBulkLoad();
    transactions.abort(replies);
    options = new Options();
  }

  @Override
  public void close() {
    try (duck) {
      dropBulkLoad();
      transactions.abandon();
    }
  }

  /** Lets a fault strike before a statement. Its error rolls back, as a server's failure does. */
  void step(Command command, Replies replies) {
    try {
      steps.beforeStatement(command);
    } catch (SqlError e) {
      transactions.abort(replies);
      throw e;
    }
  }

  /** Replies that a statement has succeeded. */
  void done(Command command, long count, Replies replies) {
    succeeded(Math.max(0, count));
    replies.done(command, options.isOn("NOCOUNT") ? Replies.NO_COUNT : count);
  }

  void succeeded(long rows) {
    rowCount = rows;
    lastError = 0;
  }

  /** Replies that a statement has failed, and tells whether its batch goes on. */
  boolean report(SqlError error, Replies replies) {
    rowCount = 0;
    lastError = error.number();
    boolean rollsBack = abortsOnError() || DOOMING.contains(error.number());
    if (rollsBack) {
      transactions.abort(replies);
    }
    replies.error(error);
    return !rollsBack && PASSING.contains(error.number());
  }

  /** Follows a statement that the client has cancelled. */
  void interrupted(Replies replies) {
    if (abortsOnError()) {
      transactions.abort(replies);
    }
  }

  /** The value of a variable that starts with two at signs. */
  Bound global(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "@@TRANCOUNT" -> Bound.constant((long) transactions.depth(), SqlType.INT);
      case "@@ROWCOUNT" -> Bound.constant(rowCount, SqlType.INT);
      case "@@ERROR" -> Bound.constant((long) lastError, SqlType.INT);
      case "@@LOCK_TIMEOUT" -> Bound.constant(options.lockTimeoutMillis(), SqlType.INT);
      case "@@OPTIONS" -> {
        if (store.dialect().isFabric()) {
          throw SqlError.unsupported(name);
        }
        yield Bound.constant(options.bits(), SqlType.INT);
      }
      case "@@VERSION" ->
          Bound.constant(
              (store.dialect().isFabric()
                      ? "Microsoft Azure SQL Data Warehouse"
                      : "Microsoft SQL Server 2022")
                  + " (RTM) - "
                  + store.dialect().productVersion()
                  + ", as imitated by fbcp's local warehouse",
              Types.sysname(store.dialect().collation()));
      default -> throw SqlError.unsupported(name);
    };
  }

  void setBulkLoad(@Nullable PendingBulkLoad load) {
    bulkLoad = load;
  }

  void setOptions(Options restored) {
    options = restored;
  }

  Options options() {
    return options;
  }

  Database.Settings settings() {
    return settings;
  }

  Store store() {
    return store;
  }

  Duck duck() {
    return duck;
  }

  Transactions transactions() {
    return transactions;
  }

  Steps steps() {
    return steps;
  }

  String user() {
    return user;
  }

  boolean isOwner() {
    return rights == Rights.OWNER;
  }

  private boolean abortsOnError() {
    return store.dialect().isFabric() || options.isOn("XACT_ABORT");
  }

  private void dropBulkLoad() {
    if (bulkLoad != null) {
      bulkLoad.abandon();
    }
  }
}
