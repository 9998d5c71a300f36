package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** {@code fbcp job run} of a job that has one source of files. */
record FileJob(Format format) implements Contender {
  @Override
  public String name() {
    return "fbcp job, " + format.title();
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(format));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    String job =
        "name: %s\ntables:\n- to: %1$s\n  files: %s\n".formatted(table, quoted(data.file(format)));
    if (format == Format.DIRTY) {
      job +=
          "  max-errors: %s\n  rejects: %s\n".formatted(data.rows(), quoted(server.rejects(table)));
    }
    Path file = Files.writeString(server.scratch().resolve("job.yaml"), job);
    return List.of(Commands.fbcp(List.of(), "job", "run", file.toString()));
  }

  private static String quoted(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
