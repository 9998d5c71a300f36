package io.github.fbcp;

import static io.github.fbcp.TextLoads.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The server here refuses bulk copy, so every row that arrives has come by COPY INTO. */
class CopyRouteTest {
  @RegisterExtension
  static final TestWarehouse DB =
      TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder().quirk(Quirk.BULK_REFUSED));

  private static final String COLUMNS = "id int, name varchar(50)";
  private static final String CSV = "id,name\n1,a\n2,b\n3,c\n";
  private static final List<String> ROWS = List.of("1|a", "2|b", "3|c");
  private static final String GUID = "00112233-4455-6677-8899-AABBCCDDEEFF";

  @TempDir Path folder;

  @AfterEach
  void nothingIsLeft() {
    assertThat(DB.staged()).isEmpty();
    assertThat(DB.rows("SELECT name FROM sys.tables WHERE name LIKE 'work%'")).isEmpty();
  }

  @Test
  void aRefusalSendsEvenAPipeByCopyIntoWithNoRetry() {
    List<UnaryOperator<Load>> ways =
        List.of(
            load -> load,
            Load::noLedger,
            load -> load.streams(2).batchRows(1),
            load -> load.noLedger().commitEachBatch().batchRows(2));
    for (UnaryOperator<Load> way : ways) {
      String table = DB.table(COLUMNS);
      try (Warehouse fresh = DB.builder().build()) {
        LoadResult result = way.apply(fresh.load(piped(CSV))).into(table).retries(0).run();

        assertThat(result.route()).isEqualTo("copy");
        assertThat(result.routeReason()).isEqualTo("the server refuses bulk copy");
        assertThat(contents(table)).isEqualTo(ROWS);
      }
    }
  }

  @Test
  void theWarehouseRemembersTheRefusal() throws IOException {
    Source file = Source.file(Files.writeString(folder.resolve("small.csv"), CSV));
    String table = DB.table(COLUMNS);
    try (Warehouse fresh = DB.builder().build()) {
      assertThat(fresh.load(file).into(table).dryRun().run().route()).isEqualTo("bulk");
      assertThat(fresh.load(file).into(table).run().route()).isEqualTo("copy");
      assertThat(fresh.load(file).into(table).dryRun().run().route()).isEqualTo("copy");
      assertThat(refusal(fresh.load(file).into(table).route(Route.BULK)))
          .hasMessageContaining("--route auto");
    }
    assertThat(contents(table)).isEqualTo(ROWS);
  }

  @Test
  void aWriterFallsBackToo() {
    record Row(int id, String name) {}
    String table = DB.table(COLUMNS);
    try (Warehouse fresh = DB.builder().build();
        TableWriter<Row> writer = fresh.writer(table, Row.class).name("w").open()) {
      writer.write(new Row(1, "a"), "1");
      writer.flush();
      writer.write(new Row(2, "b"), "2");
    }
    assertThat(contents(table)).containsExactly("1|a", "2|b");
  }

  @Test
  void withNoStageTheErrorSaysWhatToGive() {
    String table = DB.newName();
    try (Warehouse bare = Warehouse.builder().environment(DB.local().environment()).build()) {
      for (Route route : List.of(Route.AUTO, Route.COPY)) {
        assertThat(refusal(bare.load(piped(CSV)).into(table).create().route(route)))
            .hasMessageContainingAll("--stage", "--workspace", "Nothing was loaded");
      }
    }
    assertThat(DB.exists(table)).isFalse();
  }

  @Test
  void aDryRunFindsAStageThatIsIllFormed() throws IOException {
    Source source = Source.file(Files.writeString(folder.resolve("dry.csv"), "n\n1\n"));
    try (Warehouse wrong = DB.builder().stage("http://127.0.0.1:1/local/stage").build()) {
      Load load = wrong.load(source).into(DB.table("n int")).route(Route.COPY).dryRun();
      assertThatThrownBy(load::run).hasMessageContaining("https://HOST/CONTAINER/PATH");
    }
  }

  @Test
  void sqlServerHasNoCopyInto() {
    try (TestWarehouse other = TestWarehouse.local(Profile.SQLSERVER, LocalWarehouse.builder())) {
      assertThat(refusal(other.load(piped(CSV)).into("t").create().route(Route.COPY)))
          .hasMessageContaining("--route bulk");
      assertThat(other.exists("t")).isFalse();
    }
  }

  @Test
  void modesRejectsAndVerificationAreTheBulkRoutes() {
    String table = DB.table(COLUMNS);
    Path rejects = folder.resolve("rejects.csv");

    LoadResult result =
        copy("id,name\n1,old\nx,bad\n9,old\n", table).maxErrors(1).rejects(rejects).run();
    assertThat(result.routeReason()).isEqualTo("it was asked for");
    assertThat(rejects).hasContent("id,name\nx,bad\n");
    copy(CSV, table).mode(Mode.MERGE).key("id").verify().run();
    assertThat(contents(table)).containsExactly("1|a", "2|b", "3|c", "9|old");
    copy(CSV, table).mode(Mode.OVERWRITE).run();
    assertThat(contents(table)).isEqualTo(ROWS);
  }

  @Test
  void filesWithOtherColumnsLeaveTheRestNull() throws IOException {
    String table = DB.table("n bigint IDENTITY, id int, [it's [a]] name] varchar(9)");
    Files.writeString(folder.resolve("1.csv"), "it's [a] name,id\na,1\n");
    Files.writeString(folder.resolve("2.csv"), "id\n2\n");

    DB.load(Source.file(folder))
        .into(table)
        .missingColumns(MissingColumns.NULL)
        .noLedger()
        .route(Route.COPY)
        .run();

    assertThat(DB.rows("SELECT * FROM " + table + " ORDER BY id"))
        .map(row -> row.replaceFirst("\\d+", ""))
        .containsExactly("|1|a", "|2|NULL");
  }

  @Test
  void guidsAndIdentitiesGoThroughWorkTables() {
    String table = DB.table("id bigint IDENTITY, name uniqueidentifier");
    String csv = "id,name\n7," + GUID + "\n8,\n";

    assertThat(refusal(copy("name\n" + GUID + "\n", table).noLedger()))
        .hasMessageContainingAll("column name", "work table");
    copy(csv, table).verify().run();

    assertThat(contents(table)).containsExactly("7|" + GUID, "8|NULL");
  }

  @Test
  void aRefusedTokenAppearsInNoError() {
    String table = DB.table(COLUMNS);
    String stage = DB.local().stage().replaceFirst("sig=[^&]+", "sig=hunter2");
    try (Warehouse wrong = DB.builder().stage(stage).build()) {
      FbcpException failure = refusal(wrong.load(piped(CSV)).into(table));

      assertThat(failure.code()).isEqualTo(ErrorCode.STORAGE_REFUSED);
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        assertThat(cause.toString()).doesNotContain("hunter2");
      }
      assertThat(failure.result().orElseThrow().notices().toString())
          .doesNotContain("hunter2", "may be left");
    }
    assertThat(DB.rows("SELECT * FROM fbcp.ledger").toString()).doesNotContain("hunter2");
  }

  @Test
  void cleanRemovesOnlyWhatSilentRunsHaveStaged() throws IOException {
    String dead = "fbcp-" + "a".repeat(32);
    String live = "fbcp-" + "b".repeat(32);
    List<String> kept = List.of(live + "-1.parquet", live + "-2.parquet", "fbcp-mine.parquet");
    for (String name : List.of(dead + "-1.parquet", kept.get(0), kept.get(1), kept.get(2))) {
      Path file = Files.writeString(DB.local().stageFolder().resolve(name), "x");
      if (!name.endsWith("-2.parquet")) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
      }
    }

    assertThat(DB.warehouse().previewClean(Duration.ofDays(1)).files())
        .singleElement()
        .asString()
        .endsWith(dead + "-1.parquet");
    assertThat(DB.staged()).hasSize(4);
    DB.warehouse().clean(Duration.ofDays(1));
    assertThat(DB.staged()).map(file -> file.getFileName().toString()).isEqualTo(kept);
    DB.warehouse().clean(Duration.ZERO);
    Files.delete(DB.local().stageFolder().resolve(kept.get(2)));
  }

  @Test
  @Tag("slow")
  void aLargeSourceGoesInSeveralStatementsAndAStoppedOneLeavesNothing() throws IOException {
    int rows = 400_000;
    Path file = large(rows);
    String table = DB.table(COLUMNS);
    List<Integer> atOnce = new ArrayList<>();

    inSmallFiles(file, table)
        .batchSize(500_000)
        .onProgress(progress -> atOnce.add(DB.staged().size()))
        .run();
    assertThat(DB.rows("SELECT COUNT(*), COUNT(DISTINCT id), COUNT(DISTINCT name) FROM " + table))
        .containsExactly(rows + "|" + rows + "|" + rows);
    assertThat(atOnce).anyMatch(count -> count > 1);

    Load cancelled = inSmallFiles(file, table);
    assertThat(refusal(Schedule.atRow(cancelled, rows / 2, cancelled::cancel)).code())
        .isEqualTo(ErrorCode.CANCELLED);
    Load interrupted =
        Schedule.atRow(inSmallFiles(file, table), rows / 2, Thread.currentThread()::interrupt);
    assertThat(refusal(interrupted).code()).isEqualTo(ErrorCode.CANCELLED);
    Thread.interrupted();
    assertThat(DB.count(table)).isEqualTo(rows);
  }

  @Test
  @Tag("slow")
  void rowsThatTheServerDoesNotLoadAreMissed() throws Exception {
    Path file = large(150_000);
    String table = DB.table(COLUMNS);
    Path other =
        SampleFiles.writeParquet(
            folder.resolve("other.parquet"), "SELECT 1 AS id, 'a' AS name", "COMPRESSION snappy");
    Runnable replace =
        () -> {
          try {
            Files.copy(other, DB.staged().get(0), StandardCopyOption.REPLACE_EXISTING);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };

    for (Mode mode : List.of(Mode.APPEND, Mode.OVERWRITE)) {
      FbcpException failure =
          refusal(Schedule.atRow(inSmallFiles(file, table).mode(mode), 150_000, replace));

      assertThat(failure.code()).isEqualTo(ErrorCode.VERIFICATION_FAILED);
      assertThat(DB.count(table)).isZero();
    }
  }

  private Path large(int rows) throws IOException {
    Random random = new Random(1);
    return Files.writeString(
        folder.resolve("large.csv"),
        IntStream.range(0, rows)
            .mapToObj(n -> n + "," + new UUID(random.nextLong(), n))
            .collect(joining("\n", "id,name\n", "\n")));
  }

  private static Load inSmallFiles(Path file, String table) {
    return new Load(Trial.destination(DB, () -> {}, new AtomicReference<>()), Source.file(file))
        .into(table)
        .route(Route.COPY);
  }

  private static Source piped(String csv) {
    return Source.stream(new ByteArrayInputStream(csv.getBytes(UTF_8)), "pipe.csv");
  }

  private static Load copy(String csv, String table) {
    return DB.load(piped(csv)).into(table).route(Route.COPY);
  }

  private static List<String> contents(String table) {
    return DB.rows("SELECT id, name FROM " + table + " ORDER BY id");
  }
}
