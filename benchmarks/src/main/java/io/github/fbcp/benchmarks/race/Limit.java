package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.own.MemoryLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What a load would cost if reading and converting cost nothing. */
record Limit() implements Contender {
  private static final long SAMPLE_BYTES = 2_000_000;

  @Override
  public String name() {
    return "The limit: encoded rows from memory";
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(
        Dataset.within(data.shape(), data.rows(), SAMPLE_BYTES, data.folder()).file(Format.CSV));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    String sample = prepare(data).get(0).toString();
    return List.of(
        Commands.javaAsFbcp(MemoryLoader.class, sample, table, Long.toString(data.rows())));
  }
}
