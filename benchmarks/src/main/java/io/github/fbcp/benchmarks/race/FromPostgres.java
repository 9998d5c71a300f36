package io.github.fbcp.benchmarks.race;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.peer.ResultSetLoader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.postgresql.PGConnection;

/** A load of a PostgreSQL table that holds the dataset, by fbcp or by mssql-jdbc's bulk copy. */
record FromPostgres(String url, boolean isPeer) implements Contender {
  @Override
  public String name() {
    return isPeer ? "PostgreSQL's ResultSet into SQLServerBulkCopy" : "fbcp, PostgreSQL";
  }

  @Override
  public String version() throws IOException, InterruptedException {
    if (!isPeer) {
      return new Fbcp(Format.CSV, List.of()).version();
    }
    try (Connection source = DriverManager.getConnection(url)) {
      return "PostgreSQL %s; pgjdbc %s; %s"
          .formatted(
              source.getMetaData().getDatabaseProductVersion(),
              source.getMetaData().getDriverVersion(),
              new JavaPeer(name(), ResultSetLoader.class, SQLServerBulkCopy.class).version());
    } catch (SQLException e) {
      throw new IOException("PostgreSQL cannot be reached: " + e.getMessage(), e);
    }
  }

  /** The table is kept, like the files. */
  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    String table = sourceTable(data);
    try (Connection source = DriverManager.getConnection(url);
        Statement statement = source.createStatement();
        ResultSet found = statement.executeQuery("SELECT to_regclass('" + table + "')");
        InputStream csv = Files.newInputStream(data.file(Format.CSV))) {
      if (found.next() && found.getString(1) == null) {
        source.setAutoCommit(false);
        statement.execute(data.shape().createPostgresTable(table));
        // Frozen, or the first reader would pay for marking every row as committed.
        source
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + table + " FROM STDIN (FORMAT csv, HEADER, FREEZE)", csv);
        statement.execute("ANALYZE " + table);
        source.commit();
      }
    } catch (SQLException e) {
      throw new IOException("PostgreSQL could not make " + table + ": " + e.getMessage(), e);
    }
    return List.of();
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    String from = sourceTable(data);
    return List.of(
        isPeer
            ? Commands.java(ResultSetLoader.class, url, from, table)
            : Commands.fbcp(
                List.of(), "load", "--from-jdbc", url, "--from-table", from, "--table", table));
  }

  private static String sourceTable(Dataset data) throws IOException {
    return data.file(Format.CSV).getFileName().toString().replaceAll("\\W", "_");
  }
}
