package io.github.fbcp.local.engine;

import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Environment;
import io.github.fbcp.local.engine.store.Counters;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Transaction;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The variables of one batch, and through them its statements' view of the session. */
final class Variables implements Environment {
  private final StoredSession session;
  private final Map<String, Bound> values = new HashMap<>();

  Variables(StoredSession session) {
    this.session = session;
  }

  StoredSession session() {
    return session;
  }

  void declare(String name, SqlType type, @Nullable Object value) {
    if (values.putIfAbsent(dialect().fold(name), Bound.constant(value, type)) != null) {
      throw new SqlError(134, 15, 1, "The variable name '" + name + "' has already been declared.");
    }
  }

  void assign(String name, Bound value) {
    if (name.startsWith("@@")) {
      throw SqlError.syntaxNear(name);
    }
    SqlType type = variable(name).type();
    Object given = value.value();
    Object converted =
        given == null
            ? null
            : new Conversion(value.type(), type, Conversion.Mode.IMPLICIT).apply(given);
    values.put(dialect().fold(name), Bound.constant(converted, type));
  }

  @Override
  public Bound variable(String name) {
    Bound value = name.startsWith("@@") ? session.global(name) : values.get(dialect().fold(name));
    if (value == null) {
      throw new SqlError(137, 15, 2, "Must declare the scalar variable \"" + name + "\".");
    }
    return value;
  }

  @Override
  public Dialect dialect() {
    return session.store().dialect();
  }

  @Override
  public Duck duck() {
    return session.duck();
  }

  @Override
  public Transaction transaction() {
    return session.transactions().current();
  }

  @Override
  public Counters counters() {
    return session.store().counters();
  }

  @Override
  public String user() {
    return session.user();
  }

  @Override
  public boolean isOwner() {
    return session.isOwner();
  }

  @Override
  public RuntimeException disconnection(String reason) {
    return new Disconnect(reason);
  }
}
