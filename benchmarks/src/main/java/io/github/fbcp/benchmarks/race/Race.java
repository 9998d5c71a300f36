package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.harness.Timing;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Times contenders on the same rows, against one server. */
final class Race {
  private static final long WARM_UP_BYTES = 20_000_000;

  private final Server server;
  private final int repeats;
  private final int peerRepeats;
  private final Set<String> filled = new HashSet<>();
  private int loads;

  /** A contender's median, or nothing if one of its loads failed. */
  record Result(Contender contender, Optional<Timing> timing) {}

  Race(Server server, int repeats, int peerRepeats) {
    this.server = server;
    this.repeats = repeats;
    this.peerRepeats = peerRepeats;
  }

  /** Makes every file that the race will read. */
  static void prepare(Dataset data, List<Contender> contenders) throws IOException {
    for (Contender contender : contenders) {
      contender.prepare(warmUp(data));
      contender.prepare(data);
    }
  }

  /** Contenders take turns, so that a slow spell of the machine falls on all of them. */
  List<Result> run(Dataset data, List<Contender> contenders) throws InterruptedException {
    Map<Contender, List<Timing>> runs = new HashMap<>();
    // Each client sends its own wire types, so the server's JIT has to meet them all.
    for (Contender contender : contenders) {
      load(contender, warmUp(data)).ifPresent(unused -> runs.put(contender, new ArrayList<>()));
    }
    for (int round = 0; round < Math.max(repeats, peerRepeats); round++) {
      for (Contender contender : contenders) {
        List<Timing> timings = runs.get(contender);
        if (timings != null && round < (contender.isPeer() ? peerRepeats : repeats)) {
          load(contender, data).ifPresentOrElse(timings::add, () -> runs.remove(contender));
        }
      }
    }
    return contenders.stream()
        .map(
            contender ->
                new Result(contender, Optional.ofNullable(runs.get(contender)).map(Timing::median)))
        .toList();
  }

  private static Dataset warmUp(Dataset data) {
    return Dataset.within(data.shape(), data.rows(), WARM_UP_BYTES, data.folder());
  }

  /** One contender's failure is told at once, and does not cost the others their figures. */
  private Optional<Timing> load(Contender contender, Dataset data) throws InterruptedException {
    System.err.print(data.shape() + ", " + data.rows() + " rows, " + contender.name() + ": ");
    try {
      Timing timing = contender.exports() ? export(contender, data) : loadNewTable(contender, data);
      System.err.printf(Locale.ROOT, "%.2f s%n", timing.wallSeconds());
      return Optional.of(timing);
    } catch (IOException | SQLException e) {
      System.err.println("failed: " + e.getMessage());
      return Optional.empty();
    }
  }

  private Timing loadNewTable(Contender contender, Dataset data)
      throws IOException, SQLException, InterruptedException {
    loads++;
    String table = "dbo." + data.shape() + "_" + loads;
    server.execute(data.shape().createTable(table));
    for (Path source : contender.prepare(data)) {
      try (Stream<Path> files = Files.walk(source)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          readIntoPageCache(file);
        }
      }
    }
    Timing timing = Timing.of(contender.commands(data, server, table), server);
    long rows = server.count(table);
    server.execute("DROP TABLE " + table);
    if (rows != data.rows()) {
      // freebcp exits with 0 even when the server refuses its batch.
      String said = Processes.excerpt(Timing.log(server, 0));
      throw new IOException("the table holds " + rows + " rows.\n" + said);
    }
    return timing;
  }

  private Timing export(Contender contender, Dataset data)
      throws IOException, SQLException, InterruptedException {
    String table = "dbo." + data.shape() + "_of_" + data.rows();
    if (filled.add(table)) {
      server.fill(data, table);
    }
    Timing timing = Timing.of(contender.commands(data, server, table), server);
    long rows;
    try (Stream<String> lines = Files.lines(server.exported())) {
      rows = lines.count();
    }
    Files.delete(server.exported());
    if (rows != data.rows()) {
      throw new IOException("the file holds " + rows + " rows.");
    }
    return timing;
  }

  private static void readIntoPageCache(Path file) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
    try (FileChannel channel = FileChannel.open(file)) {
      while (channel.read(buffer) >= 0) {
        buffer.clear();
      }
    }
  }
}
