package io.github.fbcp.benchmarks.service;

import io.github.fbcp.TableWriter;
import io.github.fbcp.Warehouse;
import io.github.fbcp.benchmarks.data.Trade;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.peer.Driver;
import io.github.fbcp.benchmarks.peer.ObjectArrayLoader;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Rows a second from one thread's records to their commit. An operation is a row. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.Throughput)
@OperationsPerInvocation(WriterBenchmark.ROWS)
@Fork(1)
@Warmup(iterations = 5, time = 3)
@Measurement(iterations = 5, time = 3)
@SuppressWarnings("NullAway.Init") // JMH calls start.
public class WriterBenchmark {
  static final int ROWS = 1_000_000;
  private static final String TABLE = "dbo.trades";

  private final List<Trade> trades = Trade.sample(10_000);
  private Server server;
  private Warehouse warehouse;
  private TableWriter<Trade> writer;
  private Connection connection;
  private long sent;

  @Setup
  public void start() throws IOException, InterruptedException, SQLException {
    server = Server.start(List.of("--discard"));
    server.execute(Trade.createTable(TABLE));
    warehouse = Warehouse.builder().environment(server.variables()).build();
    writer = warehouse.writer(TABLE, Trade.class).name("benchmark").open();
    connection = Driver.connect(server.variables());
  }

  @Benchmark
  public void tableWriter() {
    for (int row = 0; row < ROWS; row++) {
      writer.write(trades.get(row % trades.size()));
    }
    writer.flush();
    sent += ROWS;
  }

  @Benchmark
  public void handWritten() throws SQLException {
    ObjectArrayLoader.copy(trades, ROWS, connection, TABLE);
    sent += ROWS;
  }

  @TearDown
  public void checkRows() throws IOException, SQLException {
    try (Server stopped = server) {
      warehouse.close();
      connection.close();
      stopped.checkCount(TABLE, sent);
    }
  }
}
