package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.own.LibraryLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A user's program that calls the library, with the JVM's default options. */
record Library(Format format) implements Contender {
  @Override
  public String name() {
    return "fbcp's library, " + format.title();
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(format));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    List<String> command =
        Commands.java(List.of(), LibraryLoader.class, data.file(format).toString(), table);
    if (format == Format.DIRTY) {
      command.add(server.rejects(table).toString());
    }
    return List.of(command);
  }
}
