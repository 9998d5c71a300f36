package io.github.fbcp.cli;

import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the commonest commands on a warehouse of its own, so that Java can list their classes. */
public final class Rehearsal {
  private static final String ROWS =
      """
      id,day,at,price,ratio,name
      1,2024-11-01,2024-11-01 08:30:00,29.99,1e-3,"Zürich, CH"
      2,2024-11-02,2024-11-02 09:45:10,149.00,2.5e2,
      """;

  private Rehearsal() {}

  /** Takes a folder to work in. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    String file = Files.writeString(folder.resolve("rows.csv"), ROWS).toString();
    Main.prepareProcess();
    int exit;
    try (LocalWarehouse local =
        LocalWarehouse.builder().directory(folder.resolve("warehouse")).start()) {
      Terminal real = Terminal.ofProcess();
      Terminal terminal =
          new Terminal(
              real.in(), real.out(), real.err(), local.environment(), false, real.interrupts());
      exit =
          Main.run(terminal, "load", file, "--table", "t", "--create", "--json")
              | Main.run(terminal, "load", file, "--table", "t")
              | Main.run(
                  terminal,
                  "load",
                  file,
                  "--table",
                  "t",
                  "--route",
                  "copy",
                  "--stage",
                  local.stage())
              | Main.run(terminal, "sql", "SELECT * FROM t");
    }
    System.exit(exit);
  }
}
