package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Full copies, files, resets and runs that meet. */
@Timeout(300)
class CopyJobTest {
  @RegisterExtension static final TestWarehouse fabric = TestWarehouse.of(Profile.FABRIC);

  @TempDir Path folder;
  private final String name = UUID.randomUUID().toString();

  @Test
  void aFullCopyTakesThePlaceOfTheLastButOfNoOtherRows() throws IOException {
    String table = fabric.table("n int");
    CopyJob job = job();
    job.copy(Source.file(write("a.csv", "n\n1\n"))).into(table).everyFile();
    job.run();
    write("a.csv", "n\n2\n3\n");

    assertThat(states(job.run())).containsExactly(CopyState.COPIED);
    assertThat(numbers(table)).containsExactly("2", "3");

    fabric.sql("INSERT INTO " + table + " VALUES (9)");
    assertThat(job.run().failures().get(0).error().orElseThrow())
        .hasMessageContaining("1 row that this job did not copy");
    assertThatThrownBy(() -> job.reset(List.of(), false)).hasMessageContaining("--yes");
    assertThat(numbers(table)).containsExactly("2", "3", "9");

    assertThat(job.reset(List.of(table), true)).containsExactly(table);
    job.run();
    assertThat(numbers(table)).containsExactly("2", "3");
  }

  @Test
  @Tag("slow")
  void aRerunFinishesWhatIsLeftAndTheRunAfterItCopiesAfresh() throws IOException {
    String good = fabric.table("n int");
    String bad = fabric.table("n int");
    CopyJob job = job();
    Consumer<Load> append = load -> load.mode(Mode.APPEND);
    job.copy(Source.file(write("a.csv", "n\n1\n"))).into(good).everyFile().options(append);
    job.copy(Source.file(folder.resolve("b.csv"))).into(bad).everyFile().options(append);

    assertThat(states(job.run())).containsExactly(CopyState.COPIED, CopyState.FAILED);
    assertThat(states(job.run())).containsExactly(CopyState.SKIPPED, CopyState.FAILED);
    write("b.csv", "n\n2\n");
    assertThat(states(job.run())).containsExactly(CopyState.SKIPPED, CopyState.COPIED);
    assertThat(numbers(good)).containsExactly("1");

    fabric.warehouse().clean(Duration.ZERO);
    assertThat(states(job.run())).containsExactly(CopyState.COPIED, CopyState.COPIED);
    assertThat(numbers(good)).containsExactly("1", "1");
    assertThat(fabric.warehouse().history(good, null, 10))
        .extracting(PastLoad::rowsLoaded)
        .containsExactly(1L, 1L);
    fabric.warehouse().clean(Duration.ZERO);
    assertThat(job.status(10)).extracting(PastCopy::table).containsExactlyInAnyOrder(good, bad);
    assertThat(fabric.warehouse().history(null, null, 100))
        .noneMatch(load -> load.table().startsWith("fbcp."));
  }

  @Test
  @Tag("slow")
  void filesAreKnownAfterTheirFolderHasMovedAndForgottenByAReset() throws IOException {
    String table = fabric.table("n int");
    Function<String, CopyJob> in =
        place -> {
          CopyJob job = job().home(folder.resolve(place));
          job.copy(Source.file(folder.resolve(place))).into(table);
          return job;
        };
    write("here/1.csv", "n\n1\n");
    in.apply("here").run();
    Files.move(folder.resolve("here"), folder.resolve("there"));
    CopyJob job = in.apply("there");
    assertThat(states(job.run())).containsExactly(CopyState.UP_TO_DATE);
    write("there/2.csv", "n\n2\n");
    job.run();
    fabric.warehouse().clean(Duration.ZERO);
    assertThat(states(job.run())).containsExactly(CopyState.UP_TO_DATE);
    assertThat(numbers(table)).containsExactly("1", "2");

    job.reset(List.of(), false);
    write("there/2.csv", "n\n20\n");
    assertThat(numbers(table)).containsExactly("1", "2");
    job.run();
    assertThat(numbers(table)).containsExactly("1", "20");
    assertThat(job.status(3))
        .extracting(PastCopy::state)
        .containsExactly(CopyState.COPIED, CopyState.RESET, CopyState.UP_TO_DATE);
  }

  @Test
  void aNewTableHasRoomForTheValuesOfLaterRuns() throws IOException {
    CopyJob job = job();
    write("drop/1.csv", "page\na\n");
    Source files = Source.file(folder.resolve("drop"));
    job.copy(files).into(fabric.newName()).options(Load::create);
    job.copy(files).into(fabric.newName()).everyFile().options(Load::create);
    job.run();
    write("drop/2.csv", "page\n" + "a".repeat(900));

    assertThat(job.run().tables()).extracting(CopyResult::rowsWritten).containsExactly(1L, 2L);
  }

  @Test
  void eachTableKeepsItsRejectedRowsInAFileOfItsOwn() throws IOException {
    Function<Path, CopyJob> rejectingTo =
        place -> {
          CopyJob job = job().dryRun();
          for (String table : List.of("dbo.ä", "dbo.ö")) {
            job.copy(Source.file(folder.resolve("a.csv")))
                .into(table)
                .options(load -> load.maxErrors(1).rejects(place));
          }
          return job;
        };
    write("a.csv", "n\n1\nx\n");
    fabric.sql("CREATE TABLE dbo.[ä] (n int); CREATE TABLE dbo.[ö] (n int)");

    assertThatThrownBy(rejectingTo.apply(folder.resolve("bad.csv"))::check)
        .hasMessageContaining("one file");
    assertThat(rejectingTo.apply(folder).run().tables())
        .extracting(table -> table.load().orElseThrow().rejectsFile().orElseThrow())
        .doesNotHaveDuplicates();
  }

  @Test
  void aTableThatWasDroppedIsCopiedAgain() throws IOException {
    String table = fabric.newName();
    CopyJob job = job();
    job.copy(Source.file(write("a.csv", "n\n1\n"))).into(table).options(Load::create);
    job.run();
    fabric.sql("DROP TABLE " + table);

    assertThat(states(job.run())).containsExactly(CopyState.COPIED);
    assertThat(numbers(table)).containsExactly("1");
  }

  @Test
  @Tag("slow")
  void aRunKeepsAnotherOutWhileItIsAlive() throws IOException {
    String table = fabric.table("n int");
    Source file = Source.file(write("a.csv", "n\n1\n"));
    CopyJob second = job();
    second.copy(file).into(table).everyFile();
    List<FbcpException> refusals = new ArrayList<>();
    CopyJob first =
        job()
            .lease(Duration.ofSeconds(6))
            .onTable(done -> refusals.add(catchThrowableOfType(FbcpException.class, second::run)));
    first.copy(file).into(table).everyFile();

    first.run();

    assertThat(refusals).extracting(FbcpException::code).containsExactly(ErrorCode.JOB_RUNNING);
    assertThat(first.status(5)).hasSize(1);
  }

  /** The second run finds the lease lapsed, as it would if the first had been suspended. */
  @Test
  void aRunThatWasTakenOverCommitsNothing() throws IOException {
    String before = fabric.table("n int");
    String table = fabric.table("n int");
    Source file = Source.file(write("a.csv", "n\n1\n"));
    Consumer<Load> append = load -> load.mode(Mode.APPEND);
    CopyJob second = job();
    second.copy(file).into(table).everyFile().options(append);
    CopyJob first = job().parallel(1).lease(Duration.ofHours(1));
    first.copy(file).into(before);
    first.copy(file).into(table).everyFile().options(append);
    first.onTable(
        done -> {
          if (done.table().equals(before)) {
            fabric
                .rows("SELECT name FROM sys.tables WHERE name LIKE 'claim%'")
                .forEach(lease -> fabric.sql("UPDATE fbcp." + lease + " SET turn = 0"));
            second.run();
          }
        });

    assertThat(first.run().failures())
        .extracting(failed -> failed.error().orElseThrow().code())
        .containsExactly(ErrorCode.SUPERSEDED);
    assertThat(numbers(table)).containsExactly("1");
  }

  @Test
  void aQuietPollAddsTwoLedgerRowsWhichCleanRemoves() throws IOException {
    CopyJob job = job();
    job.copy(Source.file(write("a.csv", "n\n1\n"))).into(fabric.table("n int"));
    String ofJob = Ledger.TABLE.sql() + " WHERE load_id LIKE 'job:" + name + ":%'";
    job.run();
    job.run();
    fabric.warehouse().clean(Duration.ZERO);
    long settled = fabric.count(ofJob);

    job.run();
    job.run();

    assertThat(fabric.count(ofJob)).isEqualTo(settled + 4);
    fabric.warehouse().clean(Duration.ZERO);
    assertThat(fabric.count(ofJob)).isEqualTo(settled);
  }

  @Test
  void aDryRunChangesNothing() throws IOException {
    String table = fabric.newName();
    CopyJob job = job().dryRun();
    job.copy(Source.file(write("a.csv", "n\n1\n"))).into(table).options(Load::create);

    assertThat(states(job.run())).containsExactly(CopyState.CHECKED);
    assertThat(fabric.exists(table)).isFalse();
    assertThat(job.status(1)).isEmpty();
  }

  private CopyJob job() {
    return fabric.warehouse().job(name);
  }

  private Path write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    return Files.writeString(folder.resolve(file), text);
  }

  private static List<CopyState> states(JobResult run) {
    return run.tables().stream().map(CopyResult::state).toList();
  }

  private static List<String> numbers(String table) {
    return fabric.rows("SELECT n FROM " + table + " ORDER BY n");
  }
}
