package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.LoadResult.Status;
import io.github.fbcp.internal.commit.Folding;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.route.Routes;
import io.github.fbcp.internal.server.Address;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.DriverConnector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A table and a source of its own, runs of one load on them, and the promises as assertions. */
final class Trial {
  static final int SOURCE_ROWS = 45;

  /** Makes three batches of the source. */
  private static final int BATCH_BYTES = 250;

  private static final String HEADER = "id,name\n";

  /** Passes through a load uncaught, so that it does nothing more, as after kill -9. */
  static final class Killed extends Error {}

  /** How a run ended. */
  record Outcome(LoadResult result, @Nullable FbcpException failure) {
    Status status() {
      return result.status();
    }

    String message() {
      return failure == null ? "" : String.valueOf(failure.getMessage());
    }

    @Override
    public String toString() {
      return status() + " " + message() + " " + result.notices();
    }
  }

  final LoadKind kind;
  final Route route;
  final String table;
  final Path source;

  private final TestWarehouse db;
  private final Path rejects;
  private final List<String> lines;
  private final List<String> old;

  Trial(TestWarehouse db, LoadKind kind, Route route, Path folder, boolean withBadRows)
      throws IOException {
    this.db = db;
    this.kind = kind;
    this.route = route;
    lines =
        IntStream.rangeClosed(1, SOURCE_ROWS)
            .mapToObj(n -> n + ",new-" + n + (withBadRows && n % 11 == 0 ? ",surplus" : ""))
            .toList();
    source = write(folder.resolve("source.csv"), lines);
    rejects = folder.resolve("rejects.csv");
    table = db.newName();
    old = kind == LoadKind.CREATE ? List.of() : List.of("1000|old", "2|old");
    if (kind != LoadKind.CREATE) {
      db.sql(
          "CREATE TABLE %s (id int, name varchar(9)); INSERT INTO %1$s VALUES (2, 'old'), (1000, 'old')"
              .formatted(table));
    }
  }

  static Path write(Path file, List<String> lines) throws IOException {
    return Files.writeString(file, text(lines));
  }

  private static String text(List<String> lines) {
    return lines.stream().collect(joining("\n", HEADER, "\n"));
  }

  /**
   * The load, by a client of its own.
   *
   * @param atLogin runs before each login, and may throw
   * @param bulkRollsBack what that client knows of the server
   */
  Load load(Path file, Runnable atLogin, AtomicReference<@Nullable Boolean> bulkRollsBack) {
    Source from =
        kind == LoadKind.PIPED
            ? Source.stream(new ByteArrayInputStream(text(lines).getBytes(UTF_8)), "pipe")
            : Source.file(file);
    return kind.applyTo(new Load(destination(db, atLogin, bulkRollsBack), from))
        .route(route)
        .into(table)
        .batchSize(BATCH_BYTES)
        .maxErrors(SOURCE_ROWS)
        .rejects(rejects);
  }

  /** A client whose staged files are small. */
  static Destination destination(
      TestWarehouse db, Runnable atLogin, AtomicReference<@Nullable Boolean> bulkRollsBack) {
    Properties login = db.local().jdbcProperties();
    login.keySet().retainAll(Set.of("accessToken", "user", "password"));
    Map<String, String> place = db.local().environment();
    Connector connector =
        new DriverConnector(
            Address.parse(place.get("FBCP_SERVER"), place.get("FBCP_DATABASE")),
            properties -> {
              atLogin.run();
              properties.putAll(login);
            },
            Path.of(place.get("FBCP_SERVER_CERTIFICATE")),
            false,
            false,
            Map.of());
    StorageSettings storage = new StorageSettings();
    storage.stage = db.local()::stage;
    Routes routes =
        new Routes(
            Door.ENCODED,
            storage.build(Path.of(place.get("FBCP_SERVER_CERTIFICATE")), Optional.empty()),
            new AtomicBoolean(),
            100_000);
    return new Destination(
        connector, routes, Meters.NONE, new Cancellation(), bulkRollsBack, new Folding());
  }

  static Outcome run(Load load) {
    try {
      return new Outcome(load.run(), null);
    } catch (FbcpException e) {
      return new Outcome(e.result().orElseThrow(() -> e), e);
    }
  }

  /** Lets whatever the server still has in hand come to its end, and reads the table. */
  List<String> contents() {
    db.local().clearFaults();
    db.awaitOtherSessions();
    String query = "IF OBJECT_ID('%s') IS NOT NULL SELECT id, name FROM %1$s".formatted(table);
    return db.rows(query).stream().sorted().toList();
  }

  /** What the table holds once that many of the source's rows are committed. */
  List<String> holding(long rowsRead) {
    return rowsRead == 0 ? old : kind.after(old, rows(rowsRead));
  }

  List<String> rows(long rowsRead) {
    return lines.stream().limit(rowsRead).filter(l -> !isBad(l)).map(Trial::asRow).toList();
  }

  static String asRow(String line) {
    return line.replace(',', '|');
  }

  private static boolean isBad(String line) {
    return line.endsWith("surplus");
  }

  /**
   * Checks what a run said against the table and the rejects.
   *
   * @param before what the table held when the run began
   * @param bulkIsAtomic whether the server undoes bulk copies
   */
  void check(Outcome outcome, List<String> before, boolean bulkIsAtomic) throws IOException {
    LoadResult result = outcome.result();
    List<String> now = contents();
    assertThat(result.rowsRead()).isEqualTo(result.rowsLoaded() + result.rowsRejected());
    assertThat(result.rowsLoaded()).isEqualTo(rows(result.rowsRead()).size());
    switch (result.status()) {
      case COMMITTED -> {
        assertThat(result.rowsRead()).isEqualTo(SOURCE_ROWS);
        checkHolds(now, SOURCE_ROWS);
      }
      case ALREADY_LOADED -> checkHolds(now, SOURCE_ROWS);
      case PARTIAL -> {
        assertThat(kind.commitsEachBatch()).as("commits each batch").isTrue();
        assertThat(outcome.message())
            .containsPattern(
                result.rowsLoaded() == 1
                    ? " (1|first row) is committed"
                    : " " + result.rowsLoaded() + "( rows)? are committed");
        checkHolds(now, result.rowsRead());
      }
      case FAILED -> {
        assertThat(now).isEqualTo(before);
        assertThat(outcome.message()).containsAnyOf("Nothing was loaded", "This run added none");
      }
      case UNKNOWN -> {
        assertThat(outcome.message()).containsAnyOf("is not known", "does not show");
        checkStopped(now, result.rowsRead(), bulkIsAtomic);
      }
      case CHECKED -> throw new AssertionError("This was no dry run.");
    }
  }

  /** Checks a table of which nothing more was said than that it has that many source rows. */
  void checkStopped(List<String> now, long leastRowsRead, boolean bulkIsAtomic) {
    if (bulkIsAtomic || kind.hasLedger()) {
      LongStream stops =
          kind.commitsEachBatch()
              ? LongStream.rangeClosed(leastRowsRead, SOURCE_ROWS)
              : LongStream.of(0, SOURCE_ROWS);
      assertThat(now).isIn(stops.mapToObj(this::holding).toList());
    } else {
      assertThat(now).doesNotHaveDuplicates().containsAll(holding(leastRowsRead));
      assertThat(now).isSubsetOf(holding(SOURCE_ROWS));
    }
  }

  private void checkHolds(List<String> now, long rowsRead) throws IOException {
    assertThat(now).isEqualTo(holding(rowsRead));
    List<String> bad = lines.stream().limit(rowsRead).filter(Trial::isBad).toList();
    if (bad.isEmpty()) {
      assertThat(rejects).doesNotExist();
    } else {
      assertThat(Files.readString(rejects)).isEqualTo(text(bad));
      assertThat(Files.readAllLines(rejects.resolveSibling("rejects.reasons.csv")))
          .hasSize(bad.size() + 1);
    }
  }
}
