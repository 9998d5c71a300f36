package io.github.fbcp.internal.route;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.storage.CopyCredential;
import io.github.fbcp.internal.storage.Location;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.TableName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A COPY INTO statement, whose documented syntax has no N before its strings. Names and secrets
 * stay inside their quotes, and no error has a secret.
 */
public final class CopyInto {
  private final TableName table;
  private final List<Location> files;
  private final List<String> columns = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<CopyCredential> credentials = new ArrayList<>();

  /**
   * Names each file, so that nothing in a name acts as a wildcard.
   *
   * @param fileType CSV, PARQUET or JSONL
   */
  public CopyInto(TableName table, String fileType, List<Location> files) {
    this.table = table;
    this.files = List.copyOf(files);
    option("FILE_TYPE", fileType);
  }

  /** Adds a column to the list, which is fed by the file's column of the same name and place. */
  public CopyInto column(String name) {
    columns.add(Sql.name(name));
    return this;
  }

  /** The same for a field of CSV, counted from 1. */
  public CopyInto column(String name, int field) {
    columns.add(Sql.name(name) + " " + field);
    return this;
  }

  /** The same for a path of JSON. */
  public CopyInto column(String name, String path) {
    columns.add(Sql.name(name) + " " + Sql.narrowLiteral(path));
    return this;
  }

  public CopyInto option(String name, String value) {
    options.add(name + " = " + Sql.narrowLiteral(value));
    return this;
  }

  public CopyInto option(String name, long value) {
    options.add(name + " = " + value);
    return this;
  }

  /** Takes CREDENTIAL or ERRORFILE_CREDENTIAL, and nothing for the caller's own identity. */
  public CopyInto credential(String name, Optional<CopyCredential> credential) {
    credential.ifPresent(
        given -> {
          String secret =
              given.secret().isEmpty() ? "" : ", SECRET = " + Sql.narrowLiteral(given.secret());
          options.add(
              name + " = (IDENTITY = " + Sql.narrowLiteral(given.identity()) + secret + ")");
          credentials.add(given);
        });
    return this;
  }

  /**
   * Runs it. The server's counts are not to be trusted, so the caller counts the table.
   *
   * @param bytes roughly how much the server has to work through
   */
  public void run(Session session, long bytes) {
    try {
      session.query(sql(), bytes, row -> true);
    } catch (Failure failure) {
      throw failure.getCause() instanceof SQLException cause
          ? session.explain(withoutSecrets(cause))
          : failure;
    }
  }

  /** A copy with no cause and no next error, which might repeat them. */
  private SQLException withoutSecrets(SQLException e) {
    String message = Objects.toString(e.getMessage(), "");
    for (CopyCredential credential : credentials) {
      message = credential.hideIn(message);
    }
    return new SQLException(message, e.getSQLState(), e.getErrorCode());
  }

  String sql() {
    return "COPY INTO "
        + table.sql()
        + (columns.isEmpty() ? "" : " (" + String.join(", ", columns) + ")")
        + " FROM "
        + files.stream().map(file -> Sql.narrowLiteral(exactly(file))).collect(joining(", "))
        + " WITH ("
        + String.join(", ", options)
        + ")";
  }

  /** The server may look for wildcards before or after decoding, so a star is escaped its way. */
  private static String exactly(Location file) {
    return file.url().replace("%2A", "\\*");
  }
}
