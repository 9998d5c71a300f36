package io.github.fbcp.internal.doctor;

import io.github.fbcp.Checkup;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.commit.LedgerCommitter;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.route.Door;
import io.github.fbcp.internal.route.Routing;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.type.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Signs in, asks the server every question that the login's rights allow, and tidies up. */
public final class Doctor {
  /** A request takes most of a second on Fabric, so this many questions are asked at once. */
  private static final int AT_ONCE = 5;

  /** Runs a load as a user would, and returns why it failed if it did. */
  @FunctionalInterface
  public interface Loader {
    Optional<String> load(byte[] csv, String table, String id, Route route);
  }

  private final Destination destination;
  private final Loader loads;
  private final List<Checkup.Finding> findings = new ArrayList<>();

  public Doctor(Destination destination, Loader loads) {
    this.destination = destination;
    this.loads = loads;
  }

  public Checkup examine() {
    String driver = "mssql-jdbc " + Door.driverVersion();
    note(
        "fast-door",
        "Do encoded rows go straight to the driver?",
        false,
        destination.door() == Door.ENCODED
            ? Outcome.yes(driver + ".")
            : Outcome.no(driver + " is given objects, which is several times slower."));
    try (Errand errand = newErrand()) {
      signIn(errand).ifPresent(engine -> examine(errand, engine));
    }
    if (destination.closing().isCancelled()) {
      throw new Failure(ErrorCode.CANCELLED, "the checks were cancelled");
    }
    return new Checkup(List.copyOf(findings));
  }

  private Errand newErrand() {
    return new Errand(destination.connector(), destination.closing());
  }

  private Optional<Engine> signIn(Errand errand) {
    String question = "Does the login reach a database that can be loaded?";
    try {
      Engine engine = errand.get(Engine::of);
      String server = engine.fabric() ? "Fabric Warehouse" : errand.get(Doctor::edition);
      note(
          "sign-in",
          question,
          true,
          Outcome.yes(
              destination.connector()
                  + " says it is "
                  + server
                  + ", with collation "
                  + engine.collation()
                  + "."));
      return Optional.of(engine);
    } catch (Failure failure) {
      note("sign-in", question, true, Outcome.no(failure.messageWithAdvice()));
      return Optional.empty();
    }
  }

  private static String edition(Session session) {
    return session.row(
        "SELECT CAST(SERVERPROPERTY('ProductVersion') AS varchar(128)), CAST(SERVERPROPERTY('Edition') AS varchar(128))",
        row -> "SQL Server " + row.getString(1) + ", " + row.getString(2));
  }

  private void examine(Errand errand, Engine engine) {
    List<Question> ofBulk = new ArrayList<>(List.of(RoundTrip.byBulk(loads)));
    ofBulk.addAll(BatchQuestions.ALL);
    ofBulk.addAll(ValueQuestions.ALL);
    List<Question> others = engine.fabric() ? ConflictQuestions.ALL : List.of();
    Scratch scratch = new Scratch(destination.connector(), engine);
    if (!open(errand, scratch)) {
      Stream.of(List.of(BatchQuestions.BULK), ofBulk, others)
          .forEach(questions -> skip(questions, "It needs scratch tables."));
      return;
    }
    try {
      note(
          "create-tables",
          "May it create tables in its default schema?",
          false,
          mayCreate(errand, engine));
      Trial trial = new Trial(errand, scratch, engine, destination.door());
      Checkup.Finding bulk = BatchQuestions.BULK.answer(trial);
      Optional<Checkup.Finding> copy =
          engine.fabric() ? Optional.of(copyInto(trial, bulk.stopsLoads())) : Optional.empty();
      boolean fallsBack =
          copy.filter(finding -> finding.answer() == Checkup.Answer.YES).isPresent();
      findings.add(
          bulk.stopsLoads()
                  && fallsBack
                  && bulk.detail().contains(Integer.toString(Routing.BULK_REFUSED))
              ? Outcome.no(bulk.detail() + " Loads go by COPY INTO.")
                  .finding(bulk.name(), bulk.question(), false)
              : bulk);
      copy.ifPresent(findings::add);
      if (bulk.stopsLoads()) {
        skip(ofBulk, "It needs bulk copy.");
        ofBulk.clear();
      }
      ask(Stream.concat(ofBulk.stream(), others.stream()).toList(), scratch, engine);
    } finally {
      errand.sessions().dropAll();
      note(
          "tidy",
          "Are the scratch tables gone again?",
          false,
          Outcome.yesIf(scratch.remove(), "fbcp clean will drop them."));
    }
  }

  /** A staging lakehouse is made for the check only if loads cannot do without it. */
  private Checkup.Finding copyInto(Trial trial, boolean needed) {
    Question question = RoundTrip.byCopy(loads, needed);
    try {
      Storage storage = destination.storage();
      return (needed ? storage.hasStage() : storage.existingStage().isPresent())
          ? question.answer(trial)
          : question.finding(
              Outcome.unchecked("It needs --stage, or the staging lakehouse of --workspace."));
    } catch (Failure failure) {
      return question.finding(Outcome.no(failure.getMessage()));
    }
  }

  private boolean open(Errand errand, Scratch scratch) {
    String question = "May the login keep the ledger and work tables?";
    try {
      scratch.open(errand);
      note("ledger", question, false, Outcome.YES);
      return true;
    } catch (Failure failure) {
      boolean lacksRights = LedgerCommitter.lacksRights(failure);
      String effect = lacksRights ? " Loads can only append, without the ledger." : "";
      note("ledger", question, !lacksRights, Outcome.no(failure.getMessage() + effect));
      scratch.remove();
      return false;
    }
  }

  private static Outcome mayCreate(Errand errand, Engine engine) {
    String query =
        "SELECT HAS_PERMS_BY_NAME("
            + Sql.literal(Sql.name(engine.defaultSchema()))
            + ", 'SCHEMA', 'ALTER')";
    try {
      return Outcome.yesIf(
          errand.get(session -> session.number(query)) == 1,
          "--create needs ALTER on the schema " + engine.defaultSchema() + ".");
    } catch (Failure failure) {
      return Outcome.unchecked(failure.getMessage());
    }
  }

  private void ask(List<Question> questions, Scratch scratch, Engine engine) {
    List<Trial> trials =
        Stream.generate(() -> new Trial(newErrand(), scratch, engine, destination.door()))
            .limit(AT_ONCE)
            .toList();
    try {
      findings.addAll(
          Workers.map(
              AT_ONCE, questions, (worker, question) -> question.answer(trials.get(worker))));
    } finally {
      trials.forEach(trial -> trial.errand().close());
    }
  }

  private void skip(List<Question> questions, String why) {
    questions.forEach(question -> findings.add(question.finding(Outcome.unchecked(why))));
  }

  private void note(String name, String question, boolean needed, Outcome outcome) {
    findings.add(outcome.finding(name, question, needed));
  }
}
