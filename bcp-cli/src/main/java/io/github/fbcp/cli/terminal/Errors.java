package io.github.fbcp.cli.terminal;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.storage.CopyCredential;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Reports why a command failed: in a few lines with no stack trace, and as JSON if asked. */
public final class Errors {
  private final Terminal terminal;
  private final List<String> args;
  private final boolean json;
  private final boolean ofLoad;
  private boolean ofBcp;

  public Errors(Terminal terminal, List<String> args) {
    this.terminal = terminal;
    this.args = args;
    // Looked for by hand, since the arguments may be what failed.
    json = args.contains("--json");
    ofLoad = args.indexOf("load") == 0;
  }

  /** Makes advice name bcp's options. */
  public Errors inBcpSyntax() {
    ofBcp = true;
    return this;
  }

  private String inUsersWords(String message) {
    return ofBcp ? message.replaceAll("--max-errors(?= to set such| allows \\d)", "-m") : message;
  }

  public int usage(ParameterException e) {
    String message = String.valueOf(e.getMessage());
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
      // Only the first word is repeated: what follows an unknown option may be a password.
      String word = unmatched.getUnmatched().get(0).replaceFirst("^(-[^-]|--[^=]*).*", "$1");
      List<String> similar = unmatched.getSuggestions();
      message =
          "Unknown "
              + (unmatched.isUnknownOption() ? "option " : "argument ")
              + word
              + "."
              + (similar.isEmpty() ? "" : " Did you mean " + String.join(" or ", similar) + "?");
    }
    String command = e.getCommandLine().getCommandSpec().qualifiedName();
    report(ErrorCode.USAGE, Wording.printable(message) + "\nSee " + command + " --help.", null);
    return ExitCode.USAGE;
  }

  public int failure(Exception e) {
    if (e instanceof FbcpException failure) {
      report(
          failure.code(),
          inUsersWords(String.valueOf(failure.getMessage())) + finishingCommand(failure),
          failure);
      if (failure.code() == ErrorCode.INTERNAL) {
        trace(e);
      }
      return ExitCode.of(failure);
    } else if (e instanceof Failure failure) {
      return failure(CommandFailure.of(failure));
    } else if (e instanceof CommandFailure failure) {
      report(failure.code(), Wording.printable(String.valueOf(e.getMessage())), null);
      return failure.code() == ErrorCode.USAGE ? ExitCode.USAGE : ExitCode.FAILED;
    }
    report(ErrorCode.INTERNAL, Wording.printable("Unexpected " + e), null);
    trace(e);
    return ExitCode.FAILED;
  }

  /** Only loads of files can be finished, and a SAS token is the only secret in their arguments. */
  private String finishingCommand(FbcpException failure) {
    if (!ofLoad || !failure.isFinishable()) {
      return "";
    }
    List<String> again = new ArrayList<>(args);
    if (args.stream().noneMatch(arg -> arg.matches("(?s)--id(=.*)?"))) {
      again.addAll(1, List.of("--id", failure.result().orElseThrow().id()));
    }
    if (failure.code() == ErrorCode.BAD_VALUE || failure.code() == ErrorCode.BAD_ROW) {
      // Nobody knows how many more bad rows there are, and a mended file would be another source.
      ShellCommand.remove(again, "--max-errors");
      again.addAll(1, List.of("--max-errors", "999999999"));
    }
    return "\n  " + ShellCommand.of(again);
  }

  private void trace(Exception e) {
    if (terminal.environment().containsKey("FBCP_DEBUG")) {
      e.printStackTrace(terminal.err());
    }
  }

  private void report(ErrorCode code, String text, @Nullable FbcpException details) {
    // It may repeat arguments, which may be URLs.
    String message = CopyCredential.hideSignatures(text);
    terminal.err().println(message);
    if (!json) {
      return;
    }
    LoadResult result = details == null ? null : details.result().orElse(null);
    Map<String, @Nullable Object> report =
        ofLoad || result != null ? LoadReport.fields(result) : new LinkedHashMap<>();
    report.put("error", fields(code, message, details));
    Json.print(terminal.out(), report);
  }

  public static Map<String, @Nullable Object> fields(
      ErrorCode code, String message, @Nullable FbcpException details) {
    Map<String, @Nullable Object> error = new LinkedHashMap<>();
    error.put("code", Json.word(code));
    error.put("message", message);
    if (details != null) {
      details.file().ifPresent(file -> error.put("file", file));
      details.line().ifPresent(line -> error.put("line", line));
      details.column().ifPresent(column -> error.put("column", column));
      details.value().ifPresent(value -> error.put("value", value));
    }
    return error;
  }
}
