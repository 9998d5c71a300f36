package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlushEveryTest {
  @RegisterExtension
  static final TestWarehouse SERVER = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());

  private static final Duration DELAY = Duration.ofMillis(20);

  /** A load that reads a real pipe, on a thread of its own. */
  private static final class Running implements AutoCloseable {
    final Pipe pipe = Pipe.open();
    final Load load;
    final FutureTask<LoadResult> result;

    Running(
        TestWarehouse server,
        String table,
        UnaryOperator<FileSource> reading,
        UnaryOperator<Load> options)
        throws IOException {
      FileSource source = Source.stream(Channels.newInputStream(pipe.source()), "pipe");
      load = options.apply(server.load(reading.apply(source)).into(table).flushEvery(DELAY));
      result = new FutureTask<>(load::run);
      new Thread(result).start();
    }

    Running(String table, UnaryOperator<Load> options) throws IOException {
      this(SERVER, table, source -> source, options);
    }

    void send(String text) throws IOException {
      send(text.getBytes(UTF_8));
    }

    void send(byte[] bytes) throws IOException {
      pipe.sink().write(ByteBuffer.wrap(bytes));
    }

    void await(Callable<Boolean> condition) throws Exception {
      long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
      while (!condition.call()) {
        if (result.isDone()) {
          result.get();
        }
        assertThat(deadline - System.nanoTime()).as("time left").isPositive();
        Thread.sleep(5);
      }
    }

    void awaitRows(String table, long rows) throws Exception {
      await(() -> SERVER.exists(table) && SERVER.count(table) == rows);
    }

    LoadResult end() throws Exception {
      pipe.sink().close();
      return result.get();
    }

    @Override
    public void close() throws IOException {
      load.cancel();
      pipe.sink().close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          UTF-8    | n;t\\n1;a\\n          | 2;b\\n                 | 3;c
          UTF-8    | n,t\\r\\n1,a\\r       | \\n2,"b"\\r\\n         | 3,c\\r\\n
          UTF-16   | n,t\\n1,a\\n          | 2,b\\n                 | 3,c
          UTF-8    | {"n":1,"t":"a"}\\n    | {"t":"b","n":2}\\n     | {"n":3,"t":"c"}
          UTF-8    | [{"n":1,"t":"a"}      | ,\\n{"n":2,\\n"t":"b"} | ,{"n":3,"t":"c"}]
          """)
  @Tag("slow")
  void eachRowIsCommittedWhileThePipeIsQuiet(
      Charset charset, String first, String second, String last) throws Exception {
    String table = SERVER.newName();
    String all = "";
    try (Running running = new Running(table, Load::create)) {
      int sent = 0;
      int rows = 0;
      for (String piece : List.of(first, second, last)) {
        if (rows > 0) {
          running.awaitRows(table, rows);
        }
        all += piece.translateEscapes();
        byte[] bytes = all.getBytes(charset);
        running.send(Arrays.copyOfRange(bytes, sent, bytes.length));
        sent = bytes.length;
        rows++;
      }
      assertThat(running.end().notices()).noneMatch(notice -> notice.contains("skipped"));
    }
    assertThat(SERVER.rows("SELECT n, t FROM " + table + " ORDER BY n"))
        .containsExactly("1|a", "2|b", "3|c");
  }

  @Test
  void aQuietPipeOutlastsClean() throws Exception {
    String table = SERVER.table("n int");
    try (Running running = new Running(table, load -> load)) {
      running.send("n\n1\n");
      running.awaitRows(table, 1);
      running.await(() -> !SERVER.warehouse().clean(Duration.ZERO).dropped().isEmpty());
      running.send("2\n");
      assertThat(running.end().rowsLoaded()).isEqualTo(2);
    }
    assertThat(SERVER.rows("SELECT n FROM " + table + " ORDER BY n")).containsExactly("1", "2");
  }

  @Test
  void aLoneRowNeedsNoHeaderAndNoLookAhead() throws Exception {
    String table = SERVER.table("price decimal(9,3), day date");
    try (Running running =
        new Running(SERVER, table, source -> source.noHeader().delimiter(";"), load -> load)) {
      running.send("1,5;13/02/2024\n");
      running.awaitRows(table, 1);
      running.send("1,234;01/02/2024\n");
      running.awaitRows(table, 2);
    }
    assertThat(SERVER.rows("SELECT * FROM " + table + " ORDER BY day"))
        .containsExactly("1.234|2024-02-01", "1.500|2024-02-13");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Tag("slow")
  void whereThePipeBreaksItsTextChangesNoRow(boolean json) throws Exception {
    String table = SERVER.table("n int, t varchar(max)");
    Random random = new Random(json ? 1 : 2);
    List<String> expected = new ArrayList<>();
    StringBuilder text = new StringBuilder(json ? "" : "n,t\r\n");
    for (int n = 0; n < 60; n++) {
      StringBuilder value = new StringBuilder("é".repeat(n == 30 ? 400_000 : 1));
      random.ints(random.nextInt(6), 0, 5).forEach(i -> value.append(",\"\n\rx".charAt(i)));
      expected.add(n + "|" + value);
      String escaped = value.toString().replace("\"", json ? "\\\"" : "\"\"");
      text.append(
          json
              ? "{\"n\":%s,\"t\":\"%s\"}\r\n"
                  .formatted(n, escaped.replace("\n", "\\n").replace("\r", "\\r"))
              : n + ",\"" + escaped + "\"\r\n");
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    try (Running running = new Running(table, load -> load.flushEvery(Duration.ofMillis(1)))) {
      for (int at = 0, end; at < bytes.length; at = end) {
        boolean inLongRow = at > 2000 && at < bytes.length - 102_000;
        end =
            Math.min(
                bytes.length,
                at
                    + (inLongRow
                        ? 100_000
                        : at > 2000 && at < bytes.length - 4000 ? 2000 : 1 + random.nextInt(40)));
        running.send(Arrays.copyOfRange(bytes, at, end));
        Thread.sleep(1);
      }
      running.end();
    }
    assertThat(SERVER.rows("SELECT * FROM " + table + " ORDER BY n")).isEqualTo(expected);
  }

  @Test
  @Tag("slow")
  void faultsLoseAndDoubleNothing() throws Exception {
    String table = SERVER.table("n int");
    List<String> faults =
        List.of(
            "cut@request",
            "cut@during-bulk",
            "cut@after-commit",
            "transient@before-commit",
            "late=50ms@before-commit");
    try (Running running = new Running(table, load -> load)) {
      running.send("n\n0\n");
      running.awaitRows(table, 1);
      for (int i = 1; i <= faults.size(); i++) {
        int fired = i;
        SERVER.local().inject(faults.get(i - 1));
        running.send(i + "\n");
        running.await(() -> SERVER.local().firedFaults().size() == fired);
        running.awaitRows(table, i + 1);
      }
      assertThat(running.end().rowsLoaded()).isEqualTo(6);
    }
    assertThat(SERVER.rows("SELECT n FROM " + table + " ORDER BY n"))
        .containsExactly("0", "1", "2", "3", "4", "5");
  }

  @Test
  @Tag("slow")
  void noTransactionIsOpenWhileThePipeIsQuiet() throws Exception {
    String table = SERVER.table("n int");
    try (Running running = new Running(table, load -> load)) {
      running.send("n\n1\n");
      running.awaitRows(table, 1);
      Thread.sleep(200);
      long requests = SERVER.local().requests();
      SERVER.sql("SET LOCK_TIMEOUT 10000; TRUNCATE TABLE " + table + "; SET LOCK_TIMEOUT -1");
      Thread.sleep(5 * DELAY.toMillis());
      assertThat(SERVER.local().requests()).isEqualTo(requests + 1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"n\n1\n2\n34", "{\"n\":1}\n{\"n\":2}\n{\"n\":34"})
  void stoppingCommitsTheWholeRowsThatHaveArrived(String text) throws Exception {
    String table = SERVER.table("n int");
    try (Running running = new Running(table, load -> load.flushEvery(Duration.ofHours(1)))) {
      running.send(text);
      running.load.stop();
      assertThat(running.result.get().notices())
          .anyMatch(notice -> notice.startsWith("Stopped"))
          .anyMatch(notice -> notice.contains("left out"));
    }
    assertThat(SERVER.rows("SELECT n FROM " + table + " ORDER BY n")).containsExactly("1", "2");
  }

  @Test
  void aLoadThatWaitsForItsFirstRowCanBeStoppedOrCancelled() throws Exception {
    try (Running running = new Running(SERVER.table("n int"), load -> load)) {
      running.load.stop();
      assertThat(running.result.get().rowsLoaded()).isZero();
    }
    try (Running running = new Running(SERVER.newName(), Load::create)) {
      running.send("n\n");
      Thread.sleep(100);
      running.load.cancel();
      assertThatExceptionOfType(ExecutionException.class)
          .isThrownBy(running.result::get)
          .withMessageContaining("cancelled");
    }
  }

  @Test
  void rejectsAppearAsItRunsAndOneTooManyKeepsTheRowsBefore(@TempDir Path folder) throws Exception {
    String table = SERVER.table("n int");
    Path rejects = folder.resolve("bad.csv");
    try (Running running = new Running(table, load -> load.maxErrors(2).rejects(rejects))) {
      running.send("n\nfirst\n");
      running.await(() -> Files.exists(rejects));
      assertThat(rejects).hasContent("n\nfirst\n");

      running.send("1\nsecond\n2\nthird\n3\n");
      assertThatExceptionOfType(ExecutionException.class)
          .isThrownBy(running.result::get)
          .withMessageContaining("pipe:6");
    }
    assertThat(SERVER.rows("SELECT n FROM " + table + " ORDER BY n")).containsExactly("1", "2");
    assertThat(rejects).hasContent("n\nfirst\nsecond\n");
  }

  @Test
  void aBadRowKeepsTheRowsBeforeIt() {
    String table = SERVER.table("n int");
    assertThatExceptionOfType(FbcpException.class)
        .isThrownBy(SERVER.load(stream("n\n1\n2\nbad\n3\n")).into(table).flushEvery(DELAY)::run)
        .withMessageContaining("The source's first 2 rows are committed.");
    assertThat(SERVER.count(table)).isEqualTo(2);
  }

  @Test
  void whatCannotBeReadAsItArrivesIsRefused() {
    String table = SERVER.table("n int");
    InputStream gzip = new ByteArrayInputStream(new byte[] {0x1F, (byte) 0x8B, 8, 0});
    for (Load load :
        List.of(
            SERVER.load(Source.stream(gzip, "pipe")),
            SERVER.load(stream("n\n1\n").skipFooter(1)),
            SERVER.load(stream("n\n1\n")).id("name"),
            SERVER.load(stream("n\n1\n")).mode(Mode.OVERWRITE))) {
      assertThatExceptionOfType(FbcpException.class)
          .isThrownBy(load.into(table).flushEvery(DELAY)::run)
          .withMessageContaining("--flush-every");
    }
  }

  @Test
  @Tag("slow")
  void aLongRunThroughWorkTablesKeepsItsLedgerAndTablesFew() throws Exception {
    try (TestWarehouse server = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder())) {
      String table = server.table("n int");
      try (Running running =
          new Running(server, table, source -> source, load -> load.verify().batchRows(1))) {
        running.send("n\n" + "7\n".repeat(210));
        running.await(() -> server.count(table) == 210);
        assertThat(server.count("fbcp.ledger")).isLessThan(110);
        assertThat(server.count("sys.tables")).isLessThan(6);
        assertThat(running.end().rowsLoaded()).isEqualTo(210);
      }
    }
  }

  @Test
  @Tag("slow")
  void aBurstLargerThanMemoryKeepsIsStillTriedAgain() {
    try (TestWarehouse server =
        TestWarehouse.local(Profile.SQLSERVER, LocalWarehouse.builder().discard(true))) {
      String table = server.table("t nvarchar(1000)");
      server.local().inject("cut@after-bulk");
      server.local().inject("cut@after-bulk:3");
      FileSource burst = stream("t\n" + ("x".repeat(999) + "\n").repeat(110_000));

      LoadResult result = server.load(burst).into(table).flushEvery(Duration.ofHours(1)).run();

      assertThat(result.retries()).isEqualTo(2);
      assertThat(server.count(table)).isEqualTo(110_000);
    }
  }

  private static FileSource stream(String text) {
    return Source.stream(new ByteArrayInputStream(text.getBytes(UTF_8)), "pipe");
  }
}
