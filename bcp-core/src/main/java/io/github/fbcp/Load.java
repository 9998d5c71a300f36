package io.github.fbcp;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.load.Coordinator;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.preview.Previewer;
import io.github.fbcp.internal.server.Connector;
import io.github.fbcp.internal.server.Errand;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.file.LivePart;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.type.Column;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One load, described by chained calls and then {@linkplain #run run}. By default it appends, all
 * or nothing, and refuses any value that would not arrive exactly.
 */
public final class Load extends Shaping<Load> {
  /** The size of a batch unless another is given: 400 MB. */
  public static final long DEFAULT_BATCH_BYTES = 400_000_000;

  /** How often a step is tried again unless the load says otherwise: for about 80 s in all. */
  public static final int DEFAULT_RETRIES = 8;

  static final Duration DEFAULT_STALL_TIMEOUT = Duration.ofMinutes(2);

  private final @Nullable Destination destination;
  private final Supplier<Storage> storage;
  private final Source source;
  final LoadSettings settings = new LoadSettings();
  private final Cancellation cancellation = new Cancellation();
  private final Cancellation stopping = new Cancellation();
  private String table = "";

  private Consumer<Progress> listener = progress -> {};

  Load(Destination destination, Source source) {
    this(destination, destination::storage, source);
  }

  Load(@Nullable Destination destination, Supplier<Storage> storage, Source source) {
    this.destination = destination;
    this.storage = storage;
    this.source = source;
  }

  @Override
  Load self() {
    return this;
  }

  /** A load that can only be {@linkplain #preview previewed}. */
  public static Load withoutWarehouse(Source source) {
    return new Load(null, StorageSettings::none, source);
  }

  /** The target: {@code table} or {@code schema.table}, with brackets where a part needs them. */
  public Load into(String table) {
    this.table = table;
    return this;
  }

  /** What becomes of the rows that the table has. The default is to keep them. */
  public Load mode(Mode mode) {
    settings.mode = mode;
    return this;
  }

  /**
   * For an overwrite: drops the table and makes it anew with the source's columns. Its grants and
   * keys go with it.
   */
  public Load recreate() {
    settings.recreate = true;
    return this;
  }

  /** Lets an overwrite with no rows empty the table. */
  public Load allowEmpty() {
    settings.allowEmpty = true;
    return this;
  }

  /** Adds a column to a merge's key, which by default is the table's primary key. */
  public Load key(String column) {
    settings.key.add(column);
    return this;
  }

  /** Of a merge's source rows that share a key, keeps the one that is greatest in this column. */
  public Load latestBy(String column) {
    settings.latestBy = column;
    return this;
  }

  /** How many bytes of encoded rows go in one batch. Memory does not depend on it. */
  public Load batchSize(long bytes) {
    settings.batchBytes = bytes;
    return this;
  }

  /** Ends a batch at this many rows too. */
  public Load batchRows(long rows) {
    settings.batchRows = rows;
    return this;
  }

  /** Sends on this many connections at once. The load is still all or nothing. */
  public Load streams(int count) {
    settings.streams = count;
    return this;
  }

  /** How the rows travel. The default is {@link Route#AUTO}. */
  public Load route(Route route) {
    settings.route = route;
    return this;
  }

  /** Commits batch by batch, so that a load that stops leaves a prefix of the source. */
  public Load commitEachBatch() {
    settings.commitEachBatch = true;
    return this;
  }

  /**
   * For CSV or JSON from a stream that may never end: commits rows within this time of their
   * arrival, until the stream ends or {@link #stop} is called. It implies {@link #commitEachBatch}.
   */
  public Load flushEvery(Duration delay) {
    settings.flushEvery = delay;
    return commitEachBatch();
  }

  /**
   * Updates the table's statistics once the rows are committed, as {@link
   * Statistics#update(String)} does. If that fails, the load still succeeds, with a notice.
   */
  public Load updateStatistics() {
    settings.updateStatistics = true;
    return this;
  }

  /**
   * Names the load. Run again under this name, a finished load does nothing, an unfinished one goes
   * on, and a changed source is refused.
   */
  public Load id(String name) {
    settings.id = name;
    return this;
  }

  /** Loads only the files that this table has not had in this way. */
  public Load newFiles() {
    settings.newFiles = true;
    return this;
  }

  /** Creates nothing in the database. A commit whose reply is lost then stays in doubt. */
  public Load noLedger() {
    settings.ledger = false;
    return this;
  }

  /** Sets up to this many bad rows aside in a file, in place of failing on the first. */
  public Load maxErrors(long rows) {
    settings.maxErrors = rows;
    return this;
  }

  /**
   * The file for rejected rows. By default it is in the working directory, and named after the
   * table and the load.
   */
  public Load rejects(Path file) {
    settings.rejects = file;
    settings.errorFile = false;
    return this;
  }

  /** The same in the form of bcp's {@code -e}. It also gets the row that stops a load. */
  public Load errorFile(Path file) {
    settings.rejects = file;
    settings.errorFile = true;
    return this;
  }

  /** The https URL of a folder in storage that gets a copy of the files of rejected rows. */
  public Load errorLocation(String url) {
    settings.errorLocation = url;
    return this;
  }

  /**
   * Gives SQL Server these hints, written as for bcp's {@code -h}, in place of {@code KEEP_NULLS,
   * CHECK_CONSTRAINTS, FIRE_TRIGGERS}. They do nothing on Fabric, or for rows that go through a
   * work table. {@code ORDER} needs a driver that has order hints, such as mssql-jdbc 13.6.
   */
  public Load hints(String hints) {
    settings.hints = hints;
    return this;
  }

  /** Checks every row against the table, and changes nothing in the database. */
  public Load dryRun() {
    settings.dryRun = true;
    return this;
  }

  /**
   * Compares each column's count, range and sum on the server with what was sent, before
   * committing.
   */
  public Load verify() {
    settings.verify = true;
    return this;
  }

  /** How often one step is tried again after a fault that time may cure. */
  public Load retries(int times) {
    settings.retries = times;
    return this;
  }

  /**
   * How long the server may be silent, beyond a second for every 5 MB that it is working through,
   * before the connection is given up. The default is two minutes.
   */
  public Load stallTimeout(Duration time) {
    settings.stallTimeout = time;
    return this;
  }

  /** Is told how far the load has come, often and from any thread. */
  public Load onProgress(Consumer<Progress> listener) {
    this.listener = listener;
    return this;
  }

  /**
   * Runs the load and returns once it is committed.
   *
   * @throws FbcpException if it is not, saying why and what the table holds
   */
  public LoadResult run() {
    Plan plan;
    Coordinator coordinator;
    try {
      plan = plan();
      coordinator = coordinator(plan);
    } catch (Failure failure) {
      throw new FbcpException(
          failure, failure.code() == ErrorCode.USAGE ? "" : "Nothing was loaded.");
    }
    Ending ending;
    try (LivePart pipe = plan.pipe();
        Cancellation.Hook ignored = stopping.onCancel(pipe == null ? this::cancel : pipe::stop)) {
      ending = coordinator.run();
    }
    if (ending.failure() != null) {
      throw new FbcpException(ending);
    }
    return afterCommit(ending.result());
  }

  Coordinator coordinator(Plan plan) {
    return new Coordinator(plan, destination(), cancellation, listener);
  }

  LoadResult afterCommit(LoadResult result) {
    return settings.updateStatistics && result.status() == LoadResult.Status.COMMITTED
        ? result.withNotice(
            new Statistics(new Chores(destination(), cancellation)).updateAfterLoad(result.table()))
        : result;
  }

  List<Column> newColumns(TypeSystem types, Cancellation stop) {
    return shape().newColumns(List.of(), source.parts(table, false, storage), false, types, stop);
  }

  /** Shows that many rows, and the table that {@link #create} would make on Fabric. */
  public Preview preview(int rows) {
    return FbcpException.translating(
        () ->
            Previewer.preview(
                table, shape(), source.parts(table, false, storage), rows, cancellation));
  }

  /**
   * Stops a running load from another thread, which is then rolled back unless its commit has
   * landed.
   */
  public void cancel() {
    cancellation.cancel();
  }

  /**
   * Has a stream's load with {@link #flushEvery} commit the whole rows that have arrived, and
   * return. Any other load is {@linkplain #cancel cancelled}.
   */
  public void stop() {
    (settings.flushEvery == null ? cancellation : stopping).cancel();
  }

  Destination destination() {
    if (destination == null) {
      throw new IllegalStateException("This load has no warehouse. Start with Warehouse.load.");
    }
    return destination;
  }

  Plan plan() {
    return plan(null);
  }

  /** Takes what the load is one of, if a job runs it. */
  Plan plan(@Nullable Series series) {
    Connector connector = destination().connector();
    if (table.isEmpty()) {
      throw Failure.usage("the load names no table").use("--table");
    }
    return new Plan(
        Errand.tableName(table, connector, cancellation),
        shape(),
        settings.writing(),
        settings.safety(storage, series),
        parts());
  }

  private List<? extends Part> parts() {
    List<? extends Part> parts = source.parts(table, settings.newFiles, storage);
    return settings.flushEvery == null ? parts : LivePart.ofPipe(parts, settings.flushEvery);
  }
}
