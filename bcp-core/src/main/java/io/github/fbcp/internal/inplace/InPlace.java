package io.github.fbcp.internal.inplace;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.commit.WorkTable;
import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.server.Retries;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.InOrder;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.file.FilePart;
import io.github.fbcp.internal.source.file.Outline;
import io.github.fbcp.internal.source.file.StoredBlob;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.type.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One try at filling work tables from files in storage, without reading their rows here. */
public final class InPlace {
  /** Each shape costs some seven statements, each of which takes Fabric a second or so. */
  private static final int MOST_SHAPES = 100;

  private static final int MOST_REJECTS = 10_000;
  private static final int REQUESTS_AT_ONCE = 8;

  /** What the files came to. */
  public record Result(List<WorkTable> tables, List<Reject> rejects, List<String> notices) {}

  /** Files of one shape. */
  private static final class Group {
    final List<StoredBlob> files = new ArrayList<>();
    long rowsInFooters;
  }

  private final Encoding encoding;
  private final Storage storage;
  private final WorkTables tables;
  private final Cancellation cancellation;
  private final Map<Shape, Group> groups = new LinkedHashMap<>();
  private final Notices notices = new Notices();
  private final List<WorkTable> filled = new ArrayList<>();
  private final List<Reject> rejects = new ArrayList<>();

  /** Takes parts that are {@link #isInStorage}. */
  public InPlace(Encoding encoding, Storage storage, WorkTables tables, Cancellation cancellation) {
    this.encoding = encoding;
    this.storage = storage;
    this.tables = tables;
    this.cancellation = cancellation;
  }

  public static boolean isInStorage(Part part) {
    return part instanceof FilePart file && file.blob().isPresent();
  }

  /** Throws {@link Declined} if the files must pass through the client. The target is untouched. */
  public Result load(Session session, long maxErrors) {
    forEachFile(this::look);
    Declined.when(groups.isEmpty(), "the files are empty");
    Map<Shape, Sieve> sieves = new LinkedHashMap<>();
    groups.forEach(
        (shape, group) ->
            sieves.put(
                shape,
                new Sieve(
                    shape.inputs(),
                    shape.form().wideColumns(shape.inputs()),
                    encoding.values(),
                    shape.pointMayGroup())));
    try {
      sieves.forEach((shape, sieve) -> load(session, shape, sieve, maxErrors));
    } catch (Failure failure) {
      if (failure.code() != ErrorCode.SERVER_ERROR || Retries.isPassingRefusal(failure)) {
        throw failure;
      }
      throw new Declined(failure.reason().replaceFirst("\\.$", ""));
    }
    // COPY INTO cannot ask for a version, so the files must still be the ones that were looked at.
    forEachFile(InPlace::checkCurrent);
    return new Result(filled, rejects, notices.list());
  }

  private Runnable look(FilePart part) throws IOException {
    Outline file = part.outline(encoding.mapper().expected());
    if (file.columns().isEmpty()) {
      return () -> {};
    }
    Shape shape = Shape.of(part, file, encoding);
    return () -> {
      file.notices().forEach(notice -> notices.add(part.name(), notice));
      Group group = groups.computeIfAbsent(shape, unseen -> new Group());
      group.files.add(file.blob());
      group.rowsInFooters += file.parquet().map(footer -> footer.rows()).orElse(0L);
      Declined.when(
          groups.size() > MOST_SHAPES,
          "the files differ in columns or constants in over " + MOST_SHAPES + " ways");
    };
  }

  private static Runnable checkCurrent(FilePart part) {
    if (!part.blob().orElseThrow().isCurrent()) {
      throw new Failure(ErrorCode.SOURCE_CHANGED, "it changed while it was being loaded");
    }
    return () -> {};
  }

  private void load(Session session, Shape shape, Sieve sieve, long maxErrors) {
    Group group = requireNonNull(groups.get(shape));
    Form form = shape.form();
    List<Column> wide = form.wideColumns(shape.inputs());
    storage.prepareCopyFrom(shape.store());
    Landing landing =
        Landing.copy(
            session,
            tables,
            group.files,
            form.fileType(),
            wide,
            statement -> form.describe(statement, wide));
    long rows = landing.rows();
    Declined.when(
        form instanceof ParquetForm ? rows != group.rowsInFooters : rows == 0,
        "COPY INTO found " + Wording.count(rows, "row"));
    form.check(landing, shape.inputs());

    long allowed = Math.min(maxErrors, MOST_REJECTS) - rejects.size();
    List<Sieve.Doubt> doubts = sieve.doubts(landing, allowed + 1);
    Judge judge = new Judge(shape, encoding.values(), name(group.files));
    doubts.forEach(doubt -> rejects.add(judge.reject(doubt)));
    Declined.when(
        doubts.size() > allowed,
        maxErrors > MOST_REJECTS
            ? "over " + Wording.count(MOST_REJECTS, "row") + " are bad"
            : "there are bad rows to find");
    if (rows > doubts.size()) {
      filled.add(sieve.narrow(landing, rows - doubts.size()));
    }
  }

  private static String name(List<StoredBlob> files) {
    return files.get(0).name()
        + (files.size() == 1 ? "" : " or " + Wording.count(files.size() - 1L, "other file"));
  }

  /** A request about one file, which gives what to do with the answer. */
  private interface Request {
    Runnable ask(FilePart part) throws IOException;
  }

  /** Asks about several files at once, and takes the answers in order on this thread. */
  private void forEachFile(Request request) {
    Iterator<? extends Part> parts = encoding.parts().iterator();
    Function<Part, InOrder.Job<Runnable>> job =
        part -> answers -> answers.add(answer(request, (FilePart) part), 0);
    try (InOrder<Runnable> answers =
            new InOrder<>(
                () -> parts.hasNext() ? job.apply(parts.next()) : null, REQUESTS_AT_ONCE);
        Cancellation.Hook hook = cancellation.onCancel(answers::close)) {
      answers.start();
      for (Runnable answer = answers.take(); answer != null; answer = answers.take()) {
        answer.run();
      }
    }
  }

  private static Runnable answer(Request request, FilePart part) {
    try {
      return request.ask(part);
    } catch (Declined declined) {
      return () -> {
        throw declined;
      };
    } catch (IOException | Failure e) {
      throw Failure.of(e).in(part.name());
    }
  }
}
