package io.github.fbcp.benchmarks.service;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.github.fbcp.Warehouse;
import io.github.fbcp.benchmarks.data.Trade;
import io.github.fbcp.benchmarks.harness.BenchmarkCommand;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.harness.ServeWith;
import io.github.fbcp.benchmarks.harness.Server;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.management.ManagementFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command behind {@code benchmarks/run latency} and {@code benchmarks/run soak}. */
@Command(
    name = "benchmarks/run latency|soak",
    description = {
      "Writes at a steady rate through several writers, reports each interval, and checks the row count.",
      "soak is latency with --faults, for 1200 s in intervals of 60."
    })
public final class ServiceRun extends BenchmarkCommand {
  private static final String TABLE = "dbo.trades";
  private static final int SECONDS_PER_FAULT = 5;
  private static final List<String> FAULTS =
      List.of(
          "cut@during-bulk",
          "cut@after-commit",
          "transient@before-bulk",
          "late=500ms@before-commit",
          "expire@after-bulk",
          "stall=1s@before-commit",
          "cut@before-commit");

  @Option(names = "--seconds", paramLabel = "N", description = "Default: 60.")
  private int seconds = 60;

  @Option(names = "--interval", paramLabel = "SECONDS", description = "Default: 10.")
  private int interval = 10;

  @Option(names = "--rate", paramLabel = "N", description = "Rows a second in all. Default: 20000.")
  private int rate = 20_000;

  @Option(names = "--writers", paramLabel = "N", description = "Default: 12.")
  private int writers = 12;

  @Option(names = "--delay", paramLabel = "MS", description = "Each writer's. Default: 1000.")
  private int delayMillis = 1000;

  @Option(
      names = "--faults",
      description =
          "A server fault about every 5 s, and a writer aborted and reopened in each interval.")
  private boolean faults;

  @Mixin private ServeWith serveWith = new ServeWith();

  private final MeterRegistry meters = new SimpleMeterRegistry();
  private final Latencies overall = new Latencies();
  private final Latencies recent = new Latencies();
  private long commitsBefore;
  private double commitMillisBefore;

  public static void main(String[] args) {
    new ServiceRun().execute(args);
  }

  @Override
  public Integer call() throws Exception {
    if (List.of(seconds, interval, writers, delayMillis).stream().anyMatch(n -> n < 1)
        || rate < writers) {
      throw new IllegalArgumentException(
          "It needs figures above 0, and a row a second for each writer.");
    }
    long rowsEach = (long) rate * seconds / writers;
    try (Server server = Server.start(serverOptions());
        Warehouse warehouse =
            Warehouse.builder().environment(server.variables()).meterRegistry(meters).build()) {
      server.execute(Trade.createTable(TABLE));
      run(open(warehouse), rowsEach, server);
      server.checkCount(TABLE, rowsEach * writers);
    }
    System.out.printf(
        Locale.ROOT,
        "%nAll %,d rows are in the table. From write to commit: median %d ms, 99th percentile %d ms, longest %d ms.%n",
        rowsEach * writers,
        overall.percentile(50),
        overall.percentile(99),
        overall.percentile(100));
    return 0;
  }

  /** The server counts the passings of a step, which are about as many as the commits. */
  private List<String> serverOptions() {
    List<String> options = new ArrayList<>(Processes.words(serveWith.options()));
    long commitsPerFault = Math.max(1, 1000L * SECONDS_PER_FAULT * writers / delayMillis);
    for (int i = 1; faults && i < seconds / SECONDS_PER_FAULT; i++) {
      options.addAll(List.of("--fault", FAULTS.get(i % FAULTS.size()) + ":" + i * commitsPerFault));
    }
    return options;
  }

  private List<PacedWriter> open(Warehouse warehouse) {
    List<PacedWriter> partitions = new ArrayList<>();
    for (int i = 0; i < writers; i++) {
      partitions.add(
          new PacedWriter(
              warehouse
                  .writer(TABLE, Trade.class)
                  .name("trades-" + i)
                  .maxDelay(Duration.ofMillis(delayMillis)),
              (double) rate / writers,
              nanos -> {
                overall.add(nanos);
                recent.add(nanos);
              }));
    }
    return partitions;
  }

  private void run(List<PacedWriter> partitions, long rowsEach, Server server) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(writers);
    try {
      long start = System.nanoTime();
      List<Future<?>> running = new ArrayList<>();
      for (PacedWriter partition : partitions) {
        running.add(
            threads.submit(
                () -> {
                  partition.write(rowsEach, start);
                  return rowsEach;
                }));
      }
      System.out.println(
          "| Second | Heap after GC, MB | Threads | Mean commit, ms | Reopen, ms | p99, ms | Retries | Ledger rows |");
      System.out.println("| ---: ".repeat(8) + "|");
      for (int at = interval; at < seconds; at += interval) {
        NANOSECONDS.sleep(start + SECONDS.toNanos(at) - System.nanoTime());
        for (Future<?> partition : running) {
          if (partition.isDone()) {
            partition.get();
          }
        }
        PacedWriter victim = partitions.get(at / interval % writers);
        Optional<Duration> reopening = faults ? victim.crash() : Optional.empty();
        report(at, reopening.map(time -> Long.toString(time.toMillis())).orElse(""), server);
      }
      for (Future<?> partition : running) {
        partition.get();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private void report(int second, String reopenMillis, Server server) throws SQLException {
    System.gc();
    long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    Timer timer = meters.get("fbcp.commit").timer();
    long commits = timer.count();
    double commitMillis = timer.totalTime(MILLISECONDS);
    System.out.printf(
        Locale.ROOT,
        "| %d | %.1f | %d | %.1f | %s | %d | %.0f | %d |%n",
        second,
        (double) heap / 1e6,
        ManagementFactory.getThreadMXBean().getThreadCount(),
        (commitMillis - commitMillisBefore) / (double) (commits - commitsBefore),
        reopenMillis,
        recent.percentile(99),
        meters.get("fbcp.retries").tag("table", TABLE).counter().count(),
        server.count("fbcp.ledger"));
    commitsBefore = commits;
    commitMillisBefore = commitMillis;
    recent.clear();
  }
}
