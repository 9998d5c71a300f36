package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.SqlType;
import java.sql.SQLException;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Writes one part in one DuckDB transaction. Closing it before {@link #finish} drops the rows. */
public final class PartWriter implements AutoCloseable {
  private final Duck duck;
  private final Table table;
  private final long id;
  private final SqlType[] types;
  private @Nullable DuckDBAppender appender;
  private long rows;
  private boolean open = true;

  PartWriter(Duck duck, Table table, long id) {
    this.duck = duck;
    this.table = table;
    this.id = id;
    this.types = table.storedColumns().stream().map(TableColumn::type).toArray(SqlType[]::new);
    duck.execute("BEGIN");
  }

  /** Adds a value for each stored column. */
  public void add(@Nullable Object[] row) {
    try {
      if (appender == null) {
        appender = duck.appender(Storage.name(table.storage()));
      }
      appender.beginRow().append(id);
      for (int i = 0; i < types.length; i++) {
        Encoding.append(appender, row[i], types[i]);
      }
      appender.endRow();
      rows++;
    } catch (SQLException e) {
      throw Duck.translate(e);
    }
  }

  /** Adds the rows of a query that has the stored columns under their physical names. */
  public void addAll(String query) {
    rows += duck.update(Storage.insertion(table, id, query));
  }

  /** Keeps a query's result under a name. Returns its count of rows. */
  public long remember(String name, String query) {
    duck.update("CREATE OR REPLACE TEMP TABLE " + name + " AS " + query);
    return duck.count(name);
  }

  /** Drops what {@link #remember} kept. */
  public void forget(String name) {
    duck.execute("DROP TABLE " + name);
  }

  /** Makes the rows readable, and returns their part. */
  public Part finish(long discarded) {
    try {
      if (appender != null) {
        // Closing would swallow an error.
        appender.flush();
      }
    } catch (SQLException e) {
      throw Duck.translate(e);
    }
    end("COMMIT");
    return new Part(id, rows, discarded);
  }

  @Override
  public void close() {
    if (open) {
      end("ROLLBACK");
    }
  }

  private void end(String verb) {
    open = false;
    try {
      if (appender != null) {
        appender.close();
      }
    } catch (SQLException e) {
      duck.execute("ROLLBACK");
      throw Duck.translate(e);
    }
    duck.execute(verb);
  }
}
