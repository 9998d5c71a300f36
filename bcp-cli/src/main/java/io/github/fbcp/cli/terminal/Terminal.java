package io.github.fbcp.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.Progress;
import io.github.fbcp.Warehouse;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a command has of the world outside it.
 *
 * @param interactive whether a person is watching standard error
 * @param interrupts takes what to do on Ctrl-C or SIGTERM, in place of ending at once
 * @param host null unless the command runs inside another
 */
public record Terminal(
    InputStream in,
    PrintWriter out,
    PrintWriter err,
    Map<String, String> environment,
    boolean interactive,
    Consumer<Runnable> interrupts,
    @Nullable Host host) {

  /**
   * What {@code fbcp mcp} gives the commands that it runs.
   *
   * @param root the folder that sources must be in. Without one, they are all URLs.
   */
  public record Host(Warehouse warehouse, Optional<Path> root, Consumer<Progress> progress) {}

  public Terminal(
      InputStream in,
      PrintWriter out,
      PrintWriter err,
      Map<String, String> environment,
      boolean interactive,
      Consumer<Runnable> interrupts) {
    this(in, out, err, environment, interactive, interrupts, null);
  }

  public Optional<Host> hosted() {
    return Optional.ofNullable(host);
  }

  public static Terminal ofProcess() {
    return new Terminal(
        new FileInputStream(FileDescriptor.in),
        writer(FileDescriptor.out, false),
        writer(FileDescriptor.err, true),
        System.getenv(),
        isWatched(),
        Signals::handle);
  }

  /** The launcher knows best, but a Windows batch file cannot tell. */
  @SuppressWarnings("SystemConsoleNull") // jvm.options asks for the console that can be null.
  private static boolean isWatched() {
    String told = System.getProperty("fbcp.terminal");
    return told == null ? System.console() != null : Boolean.parseBoolean(told);
  }

  public Terminal printingTo(PrintWriter otherOut, PrintWriter otherErr) {
    return new Terminal(in, otherOut, otherErr, environment, interactive, interrupts, host);
  }

  /** Whether standard output is a terminal, which Java cannot tell but the launcher can. */
  boolean printsToScreen() {
    return environment.containsKey("FBCP_STDOUT_IS_TERMINAL");
  }

  private static PrintWriter writer(FileDescriptor stream, boolean autoFlush) {
    return new PrintWriter(new FileOutputStream(stream), autoFlush, UTF_8);
  }
}
