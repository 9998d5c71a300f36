package io.github.fbcp.benchmarks.race;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** {@code fbcp load}, with no options but those given. */
record Fbcp(Format format, List<String> options) implements Contender {
  @Override
  public String name() {
    String extra = options.isEmpty() ? "" : ", `" + String.join(" ", options) + "`";
    return "fbcp, " + format.title() + extra;
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(format));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    List<String> filled = options.stream().map(option -> option.replace("{run}", table)).toList();
    if (format == Format.DIRTY) {
      String rejects = server.rejects(table).toString();
      filled =
          Stream.concat(
                  filled.stream(), Stream.of("--max-errors", "1000000000", "--rejects", rejects))
              .toList();
    }
    return List.of(Commands.fbcp(filled, "load", data.file(format).toString(), "--table", table));
  }
}
