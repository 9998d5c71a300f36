package io.github.fbcp.cli;

import io.github.fbcp.cli.terminal.Terminal;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;

/** Terminals for commands that run in this process. */
public final class Terminals {
  private Terminals() {}

  /** Nobody is at it, and it has no input. */
  public static Terminal unattended(Map<String, String> environment, Writer out, Writer err) {
    return new Terminal(
        InputStream.nullInputStream(),
        new PrintWriter(out),
        new PrintWriter(err),
        environment,
        false,
        interrupt -> {});
  }

  public static Terminal silent(Map<String, String> environment) {
    return unattended(environment, Writer.nullWriter(), Writer.nullWriter());
  }
}
