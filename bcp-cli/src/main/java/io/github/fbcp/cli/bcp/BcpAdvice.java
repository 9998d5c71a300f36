package io.github.fbcp.cli.bcp;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.LoadResult;
import io.github.fbcp.cli.terminal.ShellCommand;
import io.github.fbcp.internal.layout.CodePages;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What to run after a failed {@code in}, where the same line again would not do. */
record BcpAdvice(BcpArguments arguments) {

  Optional<String> after(FbcpException failure) {
    LoadResult result = failure.result().orElse(null);
    if (result != null && result.status() == LoadResult.Status.PARTIAL) {
      long first = Math.max(arguments.number(BcpOption.FIRST_ROW).orElse(1L), 1);
      return Optional.of(
          "Go on with -F " + (first + result.rowsRead()) + ", or those rows will be there twice.");
    }
    boolean needsWorkTable =
        failure.code() == ErrorCode.UNSUPPORTED
            && arguments.has(BcpOption.KEEP_IDENTITY)
            && String.valueOf(failure.getMessage()).contains("work table");
    if (!needsWorkTable) {
      return Optional.empty();
    }

    return Optional.of(
        arguments.number(BcpOption.LAST_ROW).orElse(0L) > 0
            ? "fbcp load keeps the values, but reads to the end of the file and has no -L."
            : "To keep the values, run: " + ShellCommand.of(load()));
  }

  /** The same load in fbcp's own syntax. It repeats no password. */
  private List<String> load() {
    List<String> words =
        new ArrayList<>(List.of("load", arguments.file(), "--table", arguments.table()));
    List<String> others = new ArrayList<>(arguments.longOptions());
    boolean utf16 = arguments.has(BcpOption.WIDE) || arguments.has(BcpOption.WIDE_NATIVE);
    if (arguments.has(BcpOption.FORMAT_FILE)) {
      // There is one --layout, and the format file says how the bytes lie.
      ShellCommand.remove(others, "--layout");
      add(words, "--layout", arguments.value(BcpOption.FORMAT_FILE));
    } else {
      add(words, "--format", Optional.of(format()));
      add(words, "--encoding", Optional.of("UTF-16LE").filter(name -> utf16));
      add(words, "--delimiter", arguments.value(BcpOption.FIELD_TERMINATOR));
      add(words, "--row-terminator", arguments.value(BcpOption.ROW_TERMINATOR));
    }
    Optional<String> codePage = arguments.value(BcpOption.CODE_PAGE).filter(page -> !utf16);
    add(words, "--encoding", codePage.map(page -> CodePages.of(page).name()));
    Optional<Long> first = arguments.number(BcpOption.FIRST_ROW).filter(row -> row > 1);
    add(words, "--skip-rows", first.map(row -> row - 1));
    if (arguments.has(BcpOption.MAX_ERRORS)) {
      ShellCommand.remove(others, "--max-errors");
      add(words, "--max-errors", arguments.value(BcpOption.MAX_ERRORS));
    }
    add(words, "--server", arguments.value(BcpOption.SERVER));
    if (others.stream().noneMatch(word -> word.matches("(?s)--local(=.*)?"))) {
      add(words, "--database", arguments.value(BcpOption.DATABASE).or(arguments::database));
    }
    add(words, "--server-certificate", arguments.value(BcpOption.CERTIFICATE));
    if (arguments.has(BcpOption.TRUST)) {
      words.add("--trust-server-certificate");
    }
    words.addAll(others);
    return words;
  }

  private String format() {
    if (arguments.has(BcpOption.CHARACTER)) {
      return "bcp-character";
    }
    return arguments.has(BcpOption.WIDE) ? "bcp-wide" : "bcp-native";
  }

  /** Attached, since a value may start with a dash. */
  private static void add(List<String> words, String option, Optional<?> value) {
    value.ifPresent(given -> words.add(option + "=" + given));
  }
}
