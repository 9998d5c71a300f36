package io.github.fbcp.cli.bcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Errors;
import io.github.fbcp.cli.terminal.ExitCode;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Runs a command line in bcp's syntax. All that it says goes to standard output. */
public final class BcpSyntax {
  private static final Pattern DIRECTION = Pattern.compile("(?i)in|out|queryout|format");
  private static final Pattern LAYOUT_OPTION = Pattern.compile("(?s)[-/][cwnN]|-f.*");

  private final Terminal terminal;
  private final String version;
  private final List<String> words;
  private PrintWriter out;

  /** Null until a copy begins. */
  private @Nullable BcpArguments begun;

  public BcpSyntax(Terminal terminal, String version, List<String> words) {
    this.terminal = terminal;
    this.version = version;
    this.words = words;
    out = terminal.out();
  }

  /**
   * Whether the words are in this syntax. {@code load out} may name a folder, or a table called
   * load, and only the table's line has one of bcp's options for a layout.
   */
  public static boolean recognises(List<String> words, Set<String> commands) {
    if (words.equals(List.of("-v")) || words.equals(List.of("-?"))) {
      return true;
    }
    return words.size() > 1
        && DIRECTION.matcher(words.get(1)).matches()
        && (!commands.contains(words.get(0))
            || words.stream().anyMatch(LAYOUT_OPTION.asMatchPredicate()));
  }

  /** Returns 0 or 1, as bcp does. */
  public int run() {
    try {
      return execute();
    } catch (IOException | RuntimeException e) {
      report(e instanceof Failure failure ? CommandFailure.usage(failure.getMessage()) : e);
      return ExitCode.FAILED;
    } finally {
      out.flush();
      if (!out.equals(terminal.out())) {
        out.close();
      }
    }
  }

  private int execute() throws IOException {
    BcpCommand command = new BcpCommand(terminal);
    CommandLine line = Parsers.configured(new CommandLine(command));
    BcpArguments arguments = parse(words, line);
    if (arguments.has(BcpOption.VERSION)) {
      out.println(version);
    } else if (arguments.has(BcpOption.HELP)) {
      out.println("Usage: fbcp {TABLE | QUERY} {in | out | queryout | format} FILE [OPTIONS]");
      BcpOption.helpLines().forEach(out::println);
      out.println("  --allow-terminators  Export values that hold their terminator, as bcp does.");
      out.println(
          "Most long options of fbcp load work too, such as --local, --layout and --create.");
    } else {
      BcpFiles.refuseOneTwice(arguments);
      arguments.path(BcpOption.OUTPUT).ifPresent(this::printTo);
      begun = arguments;
      command.run(arguments, line.getCommandSpec(), out);
    }
    return ExitCode.OK;
  }

  /** Reads bcp's options, and leaves the long ones in the line's {@link BcpCommand}. */
  static BcpArguments parse(List<String> words, CommandLine line) {
    BcpArguments arguments = BcpArguments.parse(words, word -> needsValue(word, line));
    line.parseArgs(arguments.longOptions().toArray(String[]::new));
    return arguments;
  }

  /** Refuses an unknown option at once, or the value after it would get the blame. */
  private static boolean needsValue(String word, CommandLine line) {
    CommandLine.Model.OptionSpec option = line.getCommandSpec().findOption(word.split("=", 2)[0]);
    if (option == null) {
      throw new CommandLine.UnmatchedArgumentException(line, List.of(word));
    }
    return !word.contains("=") && option.arity().min() > 0;
  }

  private void printTo(Path file) {
    try {
      out = new PrintWriter(Files.newBufferedWriter(file, UTF_8));
    } catch (IOException e) {
      throw new CommandFailure(ErrorCode.FILE_UNWRITABLE, "-o: " + file + " cannot be written.");
    }
  }

  private void report(Exception failure) {
    StringWriter message = new StringWriter();
    boolean json = words.contains("--json");
    PrintWriter said = json ? terminal.err() : new PrintWriter(message);
    Errors errors =
        new Errors(terminal.printingTo(out, said), json ? List.of("--json") : List.of())
            .inBcpSyntax();
    if (failure instanceof ParameterException usage) {
      errors.usage(usage);
    } else {
      errors.failure(failure);
    }
    if (begun != null && failure instanceof FbcpException stopped) {
      new BcpAdvice(begun).after(stopped).ifPresent(said::println);
    }
    if (!json) {
      new BcpOutput(out)
          .failed(failure, message.toString(), begun == null ? null : begun.direction());
    }
  }
}
