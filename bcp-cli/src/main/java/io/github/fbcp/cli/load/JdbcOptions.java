package io.github.fbcp.cli.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.JdbcSource;
import io.github.fbcp.Source;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.CommandFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Another database as the source. */
public final class JdbcOptions {
  public static final String PASSWORD = "FBCP_FROM_PASSWORD";

  @Option(
      names = "--from-jdbc",
      paramLabel = "URL",
      description = "Read from a database, such as jdbc:postgresql://db.example.com/shop.")
  @Nullable String url;

  @Option(names = "--from-table", paramLabel = "NAME", description = "The table or view to read.")
  @Nullable String table;

  @Option(names = "--query", paramLabel = "SQL", description = "The query to read instead.")
  @Nullable String query;

  @Option(
      names = "--from-user",
      paramLabel = "NAME",
      description = "The login there. Its password goes in FBCP_FROM_PASSWORD.")
  @Nullable String user;

  @Option(
      names = "--split-by",
      paramLabel = "COLUMN",
      description = "Read ranges of this indexed column over several connections.")
  @Nullable String splitColumn;

  @Option(
      names = "--driver-jar",
      paramLabel = "FILE",
      description = "A JDBC driver. PostgreSQL's and SQL Server's are built in. Repeatable.")
  List<Path> driverJars = new ArrayList<>();

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /** Returns the database if one is named, and otherwise the files. */
  Source sourceOr(ReadingOptions files, Map<String, String> environment) {
    if (url == null) {
      if (Stream.of(table, query, user, splitColumn).anyMatch(Objects::nonNull)
          || !driverJars.isEmpty()
          || files.sources.stream().anyMatch(file -> file.startsWith("jdbc:"))) {
        throw CommandFailure.usage("To read from a database, give its URL with --from-jdbc.");
      } else if (!files.hasSources()) {
        throw CommandFailure.usage("Name a file to load, or a database with --from-jdbc.");
      }
      return files.source();
    } else if (files.hasSources()) {
      throw CommandFailure.usage("Give either files or --from-jdbc, not both.");
    }
    refuseOptionsOfFiles();
    JdbcSource source = Source.jdbc(url);
    Optional.ofNullable(table).ifPresent(source::table);
    Optional.ofNullable(query).ifPresent(source::query);
    Optional.ofNullable(user).ifPresent(source::user);
    Optional.ofNullable(environment.get(PASSWORD)).ifPresent(source::password);
    Optional.ofNullable(splitColumn).ifPresent(source::splitBy);
    driverJars.forEach(source::driverJar);
    return source;
  }

  private void refuseOptionsOfFiles() {
    Optional<String> given = Parsers.givenOf(requireNonNull(command), "reading").findFirst();
    if (given.isPresent()) {
      throw CommandFailure.usage(given.get() + " is for files, not for --from-jdbc.");
    }
  }
}
