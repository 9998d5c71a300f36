package io.github.fbcp.spark;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.Load;
import io.github.fbcp.LoadResult;
import io.github.fbcp.SpreadLoads;
import io.github.fbcp.Warehouse;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.load.SpreadRun;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.connector.write.streaming.StreamingDataWriterFactory;
import org.apache.spark.sql.connector.write.streaming.StreamingWrite;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The driver's side of a job, or of a stream's epochs: one run of the library for each. */
final class FbcpWrite implements Write, BatchWrite, StreamingWrite {
  private static final Logger LOG = LoggerFactory.getLogger(FbcpWrite.class);
  private static final String IS_CONTINUOUS = "__is_continuous_processing";

  private record Running(SpreadRun run, DeskEndpoint endpoint) {}

  private final Options options;
  private final StructType schema;
  private final String queryId;
  private final Load load;
  private @Nullable Running running;

  FbcpWrite(Warehouse warehouse, Options options, LogicalWriteInfo info, boolean overwrites) {
    this.options = options;
    schema = info.schema();
    queryId = info.queryId();
    load = warehouse.load(SpreadLoads.source("DataFrame", SparkTypes.columns(schema)));
    options.applyTo(load, overwrites);
  }

  @Override
  public BatchWrite toBatch() {
    return this;
  }

  /**
   * The query's id lasts as long as its checkpoint, and so as long as the numbering of its epochs.
   * The result of a query in complete mode may well be empty.
   */
  @Override
  public StreamingWrite toStreaming() {
    load.id(options.find("id").map(OptionValue::text).orElse("spark") + "/" + queryId).allowEmpty();
    return this;
  }

  /** Any number of attempts at a partition may finish. Spark presents one ticket for it. */
  @Override
  public boolean useCommitCoordinator() {
    return false;
  }

  @Override
  public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
    return open(false);
  }

  @Override
  public StreamingDataWriterFactory createStreamingWriterFactory(PhysicalWriteInfo info) {
    // Its tasks outlast their epochs, and Spark does not repeat an epoch's rows exactly.
    if (Boolean.parseBoolean(SparkContext.getOrCreate().getLocalProperty(IS_CONTINUOUS))) {
      throw SpreadLoads.exception(
          Failure.usage("fbcp commits micro-batches, and takes no continuous trigger"));
    }
    return open(true);
  }

  private TaskWriters open(boolean streaming) {
    SpreadRun run = SpreadLoads.run(load, streaming);
    run.open(options.gatherBelow(), TaskWriters.localFolder())
        .ifPresent(
            failed -> {
              throw Failures.of(failed);
            });
    DeskEndpoint endpoint = new DeskEndpoint(run.desk());
    running = new Running(run, endpoint);
    return new TaskWriters(run.assignment(), schema, endpoint.name());
  }

  @Override
  public void commit(WriterCommitMessage[] messages) {
    commit(0, messages);
  }

  @Override
  public void commit(long epoch, WriterCommitMessage[] messages) {
    List<Long> tickets = Arrays.stream(messages).map(TaskWriters.Ticket::of).toList();
    Ending ending = end(run -> run.commit(tickets, epoch));
    if (ending.failure() != null) {
      throw Failures.of(ending);
    }
    LoadResult result = SpreadLoads.afterCommit(load, ending.result());
    result.notices().forEach(notice -> LOG.info("{}", notice));
    LOG.info(
        "{} {}, id {}: {} rows in {} batches, {} rejected{}, rounded {}, truncated {}",
        result.status(),
        result.table(),
        result.id(),
        result.rowsLoaded(),
        result.batches(),
        result.rowsRejected(),
        result.rejectsFile().map(file -> " into " + file).orElse(""),
        result.rounded(),
        result.truncated());
    result.rejectsFile().ifPresent(file -> LOG.warn("Rejected rows are in {}", file));
  }

  @Override
  public void abort(WriterCommitMessage[] messages) {
    if (running != null) {
      LOG.info("{}", end(SpreadRun::abort).state());
    }
  }

  @Override
  public void abort(long epoch, WriterCommitMessage[] messages) {
    abort(messages);
  }

  private Ending end(Function<SpreadRun, Ending> how) {
    Running ended = requireNonNull(running);
    running = null;
    try (DeskEndpoint endpoint = ended.endpoint) {
      Ending ending = how.apply(ended.run);
      if (ending.failure() != null) {
        ending.result().notices().forEach(notice -> LOG.warn("{}", notice));
      }
      return ending;
    }
  }

  /** Shows in plans. */
  @Override
  public String toString() {
    return "fbcp " + options.table();
  }

  @Override
  public String description() {
    return toString();
  }
}
