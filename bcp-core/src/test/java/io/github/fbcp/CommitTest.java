package io.github.fbcp;

import static io.github.fbcp.TextLoads.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways of committing, as a user meets them when nothing breaks unasked. */
@ParameterizedClass
@EnumSource(Profile.class)
class CommitTest {
  @RegisterExtension static final TestWarehouse FABRIC = TestWarehouse.of(Profile.FABRIC);
  @RegisterExtension static final TestWarehouse SQL_SERVER = TestWarehouse.of(Profile.SQLSERVER);

  @TempDir Path folder;
  private final TestWarehouse db;
  private String table;

  CommitTest(Profile profile) {
    db = profile == Profile.FABRIC ? FABRIC : SQL_SERVER;
  }

  @BeforeEach
  void makeTable() {
    table = db.table("id int NOT NULL, name varchar(5)");
  }

  @Test
  void streamsPublishEveryRowOnceAndLeaveNoTables() throws IOException {
    List<String> before = ownTables();
    LoadResult result = load(numbered(1000)).streams(3).batchSize(2000).run();

    assertThat(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM " + table))
        .containsExactly("1000|1000");
    assertThat(result.batches()).isGreaterThan(3);
    assertThat(ownTables()).isEqualTo(before);
  }

  @Test
  void finishedIdDoesNothingAndRefusesAnotherSource() throws IOException {
    load("1,a").id(table).run();

    assertThat(load("1,a").id(table).run().status()).isEqualTo(LoadResult.Status.ALREADY_LOADED);
    assertThat(refusal(load("1,b").id(table)).code()).isEqualTo(ErrorCode.ID_USED);
    assertThat(refusal(load("1,a").id(table).nullText("a")).code()).isEqualTo(ErrorCode.ID_USED);
    assertThat(contents()).containsExactly("1|a");
  }

  @Test
  void finishedIdKnowsAStreamByItsRows() {
    Function<String, Load> piped =
        rows ->
            db.load(
                    Source.stream(
                        new ByteArrayInputStream(("id,name\n" + rows).getBytes(UTF_8)), "pipe"))
                .into(table)
                .id(table);
    piped.apply("1,a\n2,b").run();

    assertThat(piped.apply("2,b\n1,a").run().status()).isEqualTo(LoadResult.Status.ALREADY_LOADED);
    assertThat(refusal(piped.apply("1,a\n2,c")).code()).isEqualTo(ErrorCode.ID_USED);
  }

  @Test
  void failedIdTakesTheMendedFile() throws IOException {
    refusal(load("1,a", "x,b").id(table));
    load("1,a", "2,b").id(table).run();

    assertThat(contents()).containsExactly("1|a", "2|b");
  }

  @Test
  void commitPerBatchStopsAtAPrefixAndGoesOnWithoutRepeatingRejects() throws IOException {
    String[] rows = {"1,a", "bad,b", "3,c", "4,d", "worse,e", "6,f"};
    Path rejects = folder.resolve("r.csv");

    FbcpException stopped =
        refusal(load(rows).commitEachBatch().batchRows(1).maxErrors(1).rejects(rejects));
    LoadResult partial = stopped.result().orElseThrow();
    assertThat(partial.status()).isEqualTo(LoadResult.Status.PARTIAL);
    assertThat(stopped.isFinishable()).isTrue();
    assertThat(partial.rowsLoaded()).isEqualTo(db.count(table)).isEqualTo(3);

    LoadResult whole = load(rows).id(partial.id()).maxErrors(2).rejects(rejects).run();
    assertThat(contents()).containsExactly("1|a", "3|c", "4|d", "6|f");
    assertThat(List.of(whole.rowsRead(), whole.rowsLoaded(), whole.rowsRejected()))
        .containsExactly(6L, 4L, 2L);
    assertThat(rejects).hasContent("id,name\nbad,b\nworse,e\n");
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("in.csv", "r.csv", "r.reasons.csv");
  }

  @Test
  void aLoadGoesOnBetweenRowsThatHoldLineBreaks() throws IOException {
    String[] rows = {"1,\"a\r\n2,\"", "bad,\"\r\n\"", "3,\"\r\n4,d\""};
    refusal(load(rows).id(table).commitEachBatch().batchRows(1));
    assertThat(db.count(table)).isOne();

    load(rows).id(table).commitEachBatch().maxErrors(1).rejects(folder.resolve("r.csv")).run();

    assertThat(contents()).containsExactly("1|a\r\n2,", "3|\r\n4,d");
  }

  @Test
  void stagedBatchesAreNotSentAgain() throws IOException {
    String[] rows = numbered(100);
    rows[90] = "x,y";
    refusal(load(rows).id(table).mode(Mode.OVERWRITE).batchRows(20));
    AtomicLong firstSeen = new AtomicLong();

    load(rows)
        .id(table)
        .mode(Mode.OVERWRITE)
        .batchRows(20)
        .maxErrors(1)
        .rejects(folder.resolve("r.csv"))
        .onProgress(progress -> firstSeen.compareAndSet(0, progress.rows()))
        .run();

    assertThat(firstSeen.get()).isGreaterThan(80);
    assertThat(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM " + table))
        .containsExactly("99|99");
  }

  @Test
  void rejectedRowsAreKeptAsTheyWereWithTheirReasons() throws IOException {
    Path rejects = Files.writeString(folder.resolve("r.csv"), "an older load's rejects");

    LoadResult result =
        load("1,a", "2,\"far\r\ntoo long\"", "3", "4,d").maxErrors(2).rejects(rejects).run();

    assertThat(contents()).containsExactly("1|a", "4|d");
    assertThat(result.rejectsFile()).contains(rejects);
    assertThat(Files.readString(rejects)).isEqualTo("id,name\n2,\"far\r\ntoo long\"\n3\n");
    assertThat(Files.readAllLines(folder.resolve("r.reasons.csv")).subList(1, 3))
        .satisfiesExactly(
            line -> assertThat(line).contains("in.csv,3,name,", "varchar(5)"),
            line -> assertThat(line).contains("in.csv,5,,", "1 field"));
    assertThat(folder.resolve("r.csv.1")).hasContent("an older load's rejects");
  }

  @Test
  void oneBadRowTooManyLoadsNothing() throws IOException {
    FbcpException failure =
        refusal(load("1,a", "x,b", "y,c").maxErrors(1).rejects(folder.resolve("r.csv")));

    assertThat(failure.line()).hasValue(4);
    assertThat(contents()).isEmpty();
  }

  @Test
  void badConstantFailsTheLoadWhateverMaxErrorsIs() throws IOException {
    Load load =
        load("1,a").ignore("id").set("id", "x").maxErrors(9).rejects(folder.resolve("r.csv"));

    assertThat(refusal(load).column()).contains("id");
  }

  @Test
  void overwriteKeepsTheOldRowsUnlessTheNewOnesAreGood() throws IOException {
    load("1,a").run();

    assertThat(refusal(load("2,b", "x,c").mode(Mode.OVERWRITE)).code())
        .isEqualTo(ErrorCode.BAD_VALUE);
    assertThat(refusal(load().mode(Mode.OVERWRITE)).code()).isEqualTo(ErrorCode.SOURCE_EMPTY);
    assertThat(contents()).containsExactly("1|a");
    load("2,b").mode(Mode.OVERWRITE).run();
    assertThat(contents()).containsExactly("2|b");
    load().mode(Mode.OVERWRITE).allowEmpty().run();
    assertThat(contents()).isEmpty();
  }

  @Test
  void recreateTakesTheSourcesColumns() throws IOException {
    Path file = Files.writeString(folder.resolve("new.csv"), "day\n2024-11-01\n");
    Supplier<Load> load =
        () -> db.load(Source.file(file)).into(table).mode(Mode.OVERWRITE).recreate().id(table);
    load.get().run();

    assertThat(db.columns(table)).containsExactly("day date");
    assertThat(load.get().run().status()).isEqualTo(LoadResult.Status.ALREADY_LOADED);
    assertThat(db.count(table)).isEqualTo(1);
  }

  @Test
  void mergeUpdatesAndAddsByThePrimaryKey() throws IOException {
    db.sql(
        "ALTER TABLE "
            + table
            + " ADD CONSTRAINT k"
            + table.substring(4)
            + " PRIMARY KEY NONCLUSTERED (id)"
            + (db == FABRIC ? " NOT ENFORCED" : ""));
    load("1,a", "2,b").run();

    load("2,B", "3,C").mode(Mode.MERGE).batchRows(1).run();

    assertThat(contents()).containsExactly("1|a", "2|B", "3|C");
  }

  @Test
  void mergeRefusesKeysThatAreNullOrRepeatedUnlessOneIsLatest() throws IOException {
    assertThat(refusal(load("1,a", "1,b").mode(Mode.MERGE).key("id")).value()).contains("1");
    assertThat(refusal(load("1,a", "2,").mode(Mode.MERGE).key("name")).line()).hasValue(3);
    assertThat(contents()).isEmpty();

    load("1,b", "1,c", "1,c", "1,a").mode(Mode.MERGE).key("id").latestBy("name").run();
    assertThat(contents()).containsExactly("1|c");
  }

  @Test
  void newFilesGoesByContentAndNotByTime() throws IOException {
    Path drop = Files.createDirectory(folder.resolve("drop"));
    Supplier<Load> load = () -> db.load(Source.file(drop)).into(table).newFiles();
    assertThat(load.get().run().status()).isEqualTo(LoadResult.Status.ALREADY_LOADED);
    Files.writeString(drop.resolve("b.csv"), "id,name\n1,a");
    load.get().run();

    Files.writeString(drop.resolve("b.csv"), "id,name\n1,a");
    assertThat(Files.writeString(drop.resolve("a.csv"), "id,name\n2,b").toFile().setLastModified(0))
        .isTrue();
    assertThat(load.get().run().rowsLoaded()).isEqualTo(1);

    Files.writeString(drop.resolve("b.csv"), "id,name\n1,z");
    assertThat(refusal(load.get()).code()).isEqualTo(ErrorCode.SOURCE_CHANGED);
    assertThat(load.get().mode(Mode.MERGE).key("id").run().rowsLoaded()).isEqualTo(1);
    assertThat(contents()).containsExactly("1|z", "2|b");
  }

  @Test
  void dryRunChecksEveryRowAndMakesNothing() throws IOException {
    String missing = db.newName();

    assertThat(load("1,a").dryRun().run().rowsLoaded()).isEqualTo(1);
    assertThat(refusal(load("1,a", "2,too long").dryRun()).line()).hasValue(3);
    assertThat(load("1,a").into(missing).create().dryRun().run().status())
        .isEqualTo(LoadResult.Status.CHECKED);
    assertThat(contents()).isEmpty();
    assertThat(db.exists(missing)).isFalse();
  }

  @Test
  void verifyAcceptsEveryTypeAtItsEdges() throws IOException {
    String typed =
        db.table(
            "a bit, b bigint, c decimal(9,2), d decimal(38,4), e real, f float, g date, h time(6), i datetime2(6), j varchar(max), k uniqueidentifier, l char(3), m decimal(25,3)");
    Path file =
        Files.writeString(
            folder.resolve("types.csv"),
            """
            a,b,c,d,e,f,g,h,i,j,k,l,m
            1,9223372036854775807,-9999999.99,9999999999999999999999999999999999.9999,0.1,1e300,0001-01-01,23:59:59.999999,9999-12-31 23:59:59.999999,é,6F9619FF-8B86-D011-B42D-00C04FC964FF,x,1.5
            0,9223372036854775807,0.01,-1,-3.4e38,0.1,1582-10-10,00:00,1066-10-14 09:00,"",,,-7
            ,-5,,,,,,,,,,,
            """);

    assertThat(db.load(Source.file(file)).into(typed).verify().run().rowsLoaded()).isEqualTo(3);
  }

  @Test
  void identityValuesAreKept() throws IOException {
    table = db.table("id bigint IDENTITY, name varchar(5)");
    load("7,a", "9,b").run();
    load("20,c").mode(Mode.MERGE).key("id").run();
    load("1,d").ignore("id").run();

    assertThat(contents().subList(0, 3)).containsExactly("7|a", "9|b", "20|c");
    assertThat(db.count(table)).isEqualTo(4);
  }

  @Test
  void failedLoadDropsTheTableThatItMade() throws IOException {
    String made = "made" + table.substring(4) + ".t";

    refusal(load("1,a", "2").into(made).create());

    assertThat(
            db.rows(
                "SELECT OBJECT_ID('" + made + "'), SCHEMA_ID('" + made.replace(".t", "") + "')"))
        .containsExactly("NULL|NULL");
  }

  private Load load(String... rows) throws IOException {
    Path file = Files.writeString(folder.resolve("in.csv"), "id,name\n" + String.join("\n", rows));
    return db.load(Source.file(file)).into(table);
  }

  private static String[] numbered(int rows) {
    return IntStream.range(0, rows).mapToObj(i -> i + ",n").toArray(String[]::new);
  }

  private List<String> contents() {
    return db.rows("SELECT * FROM " + table + " ORDER BY id");
  }

  private List<String> ownTables() {
    return db.rows(
        "SELECT name FROM sys.tables WHERE schema_id = SCHEMA_ID('fbcp') AND name <> 'ledger' ORDER BY name");
  }
}
