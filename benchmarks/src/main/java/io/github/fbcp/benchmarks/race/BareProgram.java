package io.github.fbcp.benchmarks.race;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Commands;
import io.github.fbcp.benchmarks.harness.Server;
import io.github.fbcp.benchmarks.peer.BareLoader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * {@link BareLoader} with nothing but the driver on its class path, to time fbcp's start against.
 *
 * @param tuned whether it gets what fbcp's launcher gives fbcp: a class-data archive, and the
 *     driver without its signature
 */
record BareProgram(boolean tuned) implements Contender {
  @Override
  public String name() {
    return tuned ? "A bare Java program, with a class-data archive" : "A bare Java program";
  }

  @Override
  public boolean isPeer() {
    return true;
  }

  @Override
  public String version() {
    return JavaPeer.version(SQLServerBulkCopy.class);
  }

  @Override
  public List<Path> prepare(Dataset data) throws IOException {
    return List.of(data.file(Format.CSV));
  }

  @Override
  public List<List<String>> commands(Dataset data, Server server, String table) throws IOException {
    Path classes = location(BareLoader.class);
    Path driver = location(SQLServerBulkCopy.class);
    List<String> command = new ArrayList<>(List.of(Commands.JAVA, "-XX:+UseSerialGC"));
    if (tuned) {
      driver = Commands.CHECKOUT.resolve("bcp-cli/target/lib").resolve(driver.getFileName());
      classes = jar(classes, server.scratch().resolve("bare.jar"));
      // The first run, which is not timed, leaves the archive.
      Path archive = server.scratch().resolve("bare.jsa");
      command.add(
          (Files.exists(archive) ? "-XX:SharedArchiveFile=" : "-XX:ArchiveClassesAtExit=")
              + archive);
    }
    command.addAll(List.of("-cp", classes + File.pathSeparator + driver));
    command.addAll(List.of(BareLoader.class.getName(), data.file(Format.CSV).toString(), table));
    return List.of(command);
  }

  /** Only classes in jars can be archived. */
  private static Path jar(Path classes, Path jar) throws IOException {
    if (!Files.exists(jar)) {
      ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
      if (tool.run(System.err, System.err, "cf", jar.toString(), "-C", classes.toString(), ".")
          != 0) {
        throw new IOException(jar + " could not be made.");
      }
    }
    return jar;
  }

  private static Path location(Class<?> type) {
    return Path.of(URI.create(type.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
