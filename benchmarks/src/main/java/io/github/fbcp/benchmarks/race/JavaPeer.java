package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A program of the {@code peer} package that loads the CSV file through {@code library}. */
record JavaPeer(String name, Class<?> main, Class<?> library) implements Contender {
  @Override
  public boolean isPeer() {
    return true;
  }

  @Override
  public String version() {
    return version(library);
  }

  /** From the jar's name, which is the library's name and version. */
  static String version(Class<?> library) {
    String jar = library.getProtectionDomain().getCodeSource().getLocation().getPath();
    return jar.replaceAll(".*/(.*)-(\\d.*)\\.jar", "$1 $2");
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(Format.CSV));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    String quotes = String.valueOf(data.shape().hasQuotes());
    return List.of(Commands.java(main, data.file(Format.CSV).toString(), table, quotes));
  }
}
