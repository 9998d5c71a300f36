package io.github.fbcp.benchmarks.routes;

import io.github.fbcp.Load;
import io.github.fbcp.Route;
import io.github.fbcp.Source;
import io.github.fbcp.Warehouse;
import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.data.Shape;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.internal.server.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Timeout;
import org.openjdk.jmh.annotations.Warmup;

/** One file into an empty table, from the first byte read to the commit, by each route. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@Timeout(time = 2, timeUnit = TimeUnit.HOURS)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class RouteBenchmark {
  @Param("LINEITEM")
  public Shape shape;

  @Param({"CSV", "PARQUET"})
  public Format format;

  @Param({"1000", "10000", "100000", "1000000", "10000000"})
  public long rows;

  @Param("400")
  public long batchMegabytes;

  /** Whether a commit follows each batch. Without that, COPY INTO takes no notice of batches. */
  @Param("false")
  public boolean commitEachBatch;

  /** Options of {@code fbcp local serve}. */
  @Param("--discard")
  public String serveWith;

  private @Nullable Server local;
  private Warehouse warehouse;
  private Session session;
  private Map<String, String> variables;
  private Path file;
  private String table;

  static boolean isLocal() {
    return System.getenv("FBCP_SERVER") == null && System.getenv("FBCP_WORKSPACE") == null;
  }

  static Dataset dataset(Shape shape, long rows) {
    return new Dataset(shape, rows, Commands.CHECKOUT.resolve("benchmarks/target/data"));
  }

  @Setup(Level.Trial)
  public void connect() throws IOException, InterruptedException {
    file = dataset(shape, rows).file(format);
    local = isLocal() ? Server.start(Processes.words(serveWith)) : null;
    variables = local == null ? System.getenv() : local.variables();
    warehouse = Warehouse.builder().environment(variables).build();
    session = new Session(warehouse.connect());
  }

  @Setup(Level.Iteration)
  public void makeTable() {
    table = "dbo.fbcp_benchmark_" + UUID.randomUUID().toString().substring(0, 8);
    session.execute(shape.createTable(table));
  }

  @Benchmark
  public void bulk() {
    load(Route.BULK);
  }

  @Benchmark
  public void copy() {
    load(Route.COPY);
  }

  @Benchmark
  public void upload(PlainUpload upload) throws IOException {
    try {
      upload.load(variables, warehouse, file, format, table);
    } catch (RuntimeException e) {
      throw afterDropping(e);
    }
  }

  private void load(Route route) {
    Load load =
        warehouse
            .load(Source.file(file))
            .into(table)
            .route(route)
            .batchSize(batchMegabytes * 1_000_000);
    try {
      (commitEachBatch ? load.commitEachBatch() : load).run();
    } catch (RuntimeException e) {
      throw afterDropping(e);
    }
  }

  /** JMH tears nothing down after a failure. */
  private RuntimeException afterDropping(RuntimeException failure) {
    session.execute("DROP TABLE " + table);
    return failure;
  }

  @TearDown(Level.Iteration)
  public void checkRows() {
    long loaded = session.number("SELECT COUNT_BIG(*) FROM " + table);
    session.execute("DROP TABLE " + table);
    if (loaded != rows) {
      throw new IllegalStateException("The table held " + loaded + " rows, not " + rows + ".");
    }
  }

  @TearDown(Level.Trial)
  public void disconnect() throws IOException {
    session.close();
    warehouse.close();
    if (local != null) {
      local.close();
    }
  }
}
