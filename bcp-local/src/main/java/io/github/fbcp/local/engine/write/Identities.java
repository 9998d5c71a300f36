package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Locks;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.SqlError;

/** The statements that manage identity values. */
public record Identities(Binder binder) {
  /** The table of this name, which must have an identity column or fail with the given error. */
  public Table table(Name name, int error) {
    Table table = Alterations.owned(name, Locks.Mode.STABLE, 1088, binder);
    if (table.identity().isEmpty()) {
      throw new SqlError(error, "Table '" + name + "' does not have the identity property.");
    }
    return table;
  }

  /** Runs DBCC CHECKIDENT. */
  public void check(Statement.CheckIdent statement) {
    Target target = new Target(binder, table(statement.table(), 7997));
    if (statement.value() != null && binder.dialect().isFabric()) {
      throw SqlError.unsupported("a value after RESEED on the fabric profile");
    }
    if (statement.value() != null) {
      binder.counters().setIdentity(target.table(), statement.value());
    } else if (statement.reseed()) {
      target.passIdentities(target.parts());
    }
    // An empty change makes the commit save the counters.
    target.transaction().change(catalog -> catalog);
  }
}
