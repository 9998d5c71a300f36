package io.github.fbcp.cli.bcp;

import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.Terminal;
import java.util.List;
import picocli.CommandLine;

/** Lets the manual's test read a line in bcp's syntax without running it. */
public final class BcpLines {
  private BcpLines() {}

  public static void parse(List<String> words, Terminal terminal) {
    BcpSyntax.parse(words, Parsers.configured(new CommandLine(new BcpCommand(terminal))));
  }
}
