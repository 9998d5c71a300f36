package io.github.fbcp.internal.doctor;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.server.Sessions;
import io.github.fbcp.internal.type.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Which of Fabric's transactions defeat each other. On SQL Server they wait for locks instead. */
public final class ConflictQuestions {
  private static final Set<Integer> CONFLICTS = Set.of(24556, 24706, 24786);
  private static final String COLUMNS = "v bigint NULL";
  private static final String INSERT = "INSERT INTO %s (v) VALUES (3)";
  private static final String UPDATE = "UPDATE %s SET v = v + 10 WHERE v <> 2";
  private static final String UPDATE_AND_DELETE = UPDATE + "; DELETE FROM %1$s WHERE v = 2";

  static final List<Question> ALL =
      List.of(
          new Question(
              "updates-conflict",
              "Of two updates of one row at once, does one fail?",
              true,
              trial ->
                  Outcome.yesIf(
                      conflict(trial, COLUMNS, UPDATE, UPDATE).isPresent(),
                      "Both committed, so a claim cannot keep two runs of a load apart.")),
          together(
              "inserts-together",
              "Can two inserts into one table both commit?",
              COLUMNS,
              INSERT,
              INSERT),
          together(
              "identity-inserts-together",
              "Can they, if the table has an identity column?",
              "id bigint IDENTITY, " + COLUMNS,
              INSERT,
              INSERT),
          together(
              "insert-beside-update",
              "Can an insert commit beside an update or delete?",
              COLUMNS,
              INSERT,
              UPDATE_AND_DELETE),
          together(
              "update-beside-empty-update",
              "Can an update commit beside one that matches no row?",
              COLUMNS,
              UPDATE,
              "UPDATE %s SET v = 0 WHERE v < 0"),
          new Question(
              "ddl-rollback", "Does CREATE TABLE roll back?", ConflictQuestions::ddlRollsBack));

  private ConflictQuestions() {}

  /** Whether rows can be deleted from a table without defeating those who are inserting into it. */
  public static boolean deletesSpareInserts(Errand errand, Scratch scratch) {
    return errand.get(
        session ->
            conflict(errand.sessions(), scratch, COLUMNS, INSERT, UPDATE_AND_DELETE).isEmpty());
  }

  static boolean isConflict(Failure failure) {
    return CONFLICTS.contains(ServerErrors.number(failure));
  }

  private static Question together(
      String name, String text, String columns, String slow, String quick) {
    return new Question(
        name, text, trial -> Outcome.yesUnless(conflict(trial, columns, slow, quick)));
  }

  private static Optional<String> conflict(Trial trial, String columns, String slow, String quick) {
    return conflict(trial.errand().sessions(), trial.scratch(), columns, slow, quick);
  }

  /** Commits the quick statement in the middle of a transaction that runs the slow one twice. */
  private static Optional<String> conflict(
      Sessions sessions, Scratch scratch, String columns, String slow, String quick) {
    Session first = sessions.main();
    String table = scratch.table(first, columns).sql();
    first.execute(
        "INSERT INTO " + table + " (v) VALUES (1), (2); BEGIN TRAN; " + slow.formatted(table));
    try {
      sessions.ofStream(1).execute(quick.formatted(table));
      first.execute(slow.formatted(table) + "; COMMIT");
      return Optional.empty();
    } catch (Failure failure) {
      if (!isConflict(failure)) {
        throw failure;
      }
      sessions.dropAll();
      return Optional.of("One failed with error " + ServerErrors.number(failure) + ".");
    }
  }

  private static Outcome ddlRollsBack(Trial trial) {
    String table = trial.scratch().newName().sql();
    String batch =
        "BEGIN TRAN; CREATE TABLE %s (%s); ROLLBACK; SELECT COALESCE(OBJECT_ID(%s), 0)"
            .formatted(table, COLUMNS, Sql.literal(table));
    return Outcome.yesIf(trial.session().number(batch) == 0, "The table stayed.");
  }
}
