package io.github.fbcp.internal.source.jdbc;

import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import java.io.IOException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A table or query in a database to which we connect. Each opening runs it again.
 *
 * @param splitColumn the column by whose ranges it is read in parallel
 */
public record QueryPart(
    Database database, Selection selection, @Nullable String splitColumn, int rowsPerRange)
    implements Part {

  /** About 10 MB of everyday rows, so that several ranges fit in what a pass reads ahead. */
  public static final int ROWS_PER_RANGE = 50_000;

  /** Other rows of the same database, read in the same way. */
  public QueryPart reading(Selection rows) {
    return new QueryPart(database, rows, splitColumn, rowsPerRange);
  }

  @Override
  public String name() {
    return selection.name();
  }

  @Override
  public boolean repeatable() {
    return true;
  }

  @Override
  public PartReader open(Expected expected) {
    Faults faults = new Faults(database::withoutSecrets);
    SourceSessions sessions = new SourceSessions(database, faults);
    try {
      return new QueryReader(this, sessions, faults);
    } catch (SQLException | IOException | InterruptedException | RuntimeException e) {
      sessions.close();
      throw faults.failure(e);
    }
  }
}
