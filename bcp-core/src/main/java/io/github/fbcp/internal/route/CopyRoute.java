package io.github.fbcp.internal.route;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Batch;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.storage.Store;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.internal.type.Wire;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stages batches as Parquet, loads them with COPY INTO, and counts what the table has gained. */
final class CopyRoute implements Sender {
  /** The server reads a statement's files in parallel, and the stage need hold no more. */
  private static final int FILES_PER_STATEMENT = 16;

  private final Stage stage;
  private final @Nullable SpareTables spare;

  /** Whether tables are filled inside a transaction. If not, each is empty and ours alone. */
  private final boolean inTransaction;

  CopyRoute(Stage stage, @Nullable SpareTables spare, boolean inTransaction) {
    this.stage = stage;
    this.spare = spare;
    this.inTransaction = inTransaction;
  }

  /** The order in which the server reads a Parquet UUID's bytes is not known. */
  static boolean needsCast(Column column) {
    return column.type().kind() == SqlType.Kind.UNIQUEIDENTIFIER;
  }

  @Override
  public long send(Session session, Batch batch, TableName table) {
    return sendAll(session, batch, () -> null, table);
  }

  /** Files run on from batch to batch, so their size does not depend on a batch's. */
  @Override
  public long sendAll(
      Session session, Batch first, Supplier<@Nullable Batch> rest, TableName table) {
    long rows = 0;
    for (Batch batch = first; batch != null; ) {
      SpareTables forCast = spareForCast(batch.columns());
      try (Staging staging = new Staging(stage, batch.columns())) {
        do {
          staging.add(batch);
          batch = rest.get();
        } while (batch != null
            && batch.columns().equals(staging.columns())
            && staging.names().size() < FILES_PER_STATEMENT);
        staging.endFile();
        if (staging.rows() > 0) {
          load(
              session,
              staging,
              table,
              inTransaction ? countInTransaction(session, table) : rows,
              forCast);
        }
        rows += staging.rows();
      }
    }
    return rows;
  }

  /** Null if no column needs a cast. */
  private @Nullable SpareTables spareForCast(List<Column> columns) {
    Column guid = columns.stream().filter(CopyRoute::needsCast).findFirst().orElse(null);
    if (guid != null && spare == null) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "COPY INTO takes a uniqueidentifier only through a work table, which needs the ledger")
          .inColumn(guid.name())
          .use("fbcp load without --no-ledger");
    }
    return guid == null ? null : spare;
  }

  /** In a snapshot, nobody else's rows can change the count. */
  private static long countInTransaction(Session session, TableName table) {
    long count = session.count(table, 0);
    if (session.number("SELECT @@TRANCOUNT") == 0) {
      // COPY INTO would commit on its own.
      throw new Failure(
          ErrorCode.CONNECTION_FAILED, "the server ended the transaction while rows were staged");
    }
    return count;
  }

  private void load(
      Session session,
      Staging staging,
      TableName table,
      long rowsBefore,
      @Nullable SpareTables forCast) {
    if (forCast == null) {
      copy(session, staging, table);
    } else {
      List<Column> columns = staging.columns();
      TableName texts = forCast.create(session, columns.stream().map(CopyRoute::asStaged).toList());
      copy(session, staging, texts);
      session.query(
          "INSERT INTO %s (%s) SELECT %s FROM %s"
              .formatted(
                  table.sql(),
                  Sql.names(columns.stream().map(Column::name).toList()),
                  columns.stream().map(CopyRoute::cast).collect(joining(", ")),
                  texts.sql()),
          staging.bytes(),
          row -> true);
      session.execute("DROP TABLE " + texts.sql());
    }
    long gained = session.count(table, staging.bytes()) - rowsBefore;
    if (gained != staging.rows()) {
      throw new Failure(
          ErrorCode.VERIFICATION_FAILED,
          "COPY INTO loaded "
              + Wording.count(gained, "row")
              + " from files that held "
              + Wording.count(staging.rows(), "row"));
    }
  }

  private static Column asStaged(Column column) {
    return needsCast(column)
        ? Column.plain(column.name(), SqlType.sized(SqlType.Kind.VARCHAR, Wire.GUID_LENGTH))
        : column;
  }

  private static String cast(Column column) {
    String name = Sql.name(column.name());
    return needsCast(column) ? "CAST(" + name + " AS uniqueidentifier)" : name;
  }

  /** The list has the file's names in the file's order, whichever of them the server goes by. */
  private void copy(Session session, Staging staging, TableName table) {
    Store store = stage.store();
    CopyInto statement =
        new CopyInto(
            table, "PARQUET", staging.names().stream().map(store.location()::resolve).toList());
    staging.columns().forEach(column -> statement.column(column.name()));
    statement.credential("CREDENTIAL", store.credential()).run(session, staging.bytes());
  }
}
