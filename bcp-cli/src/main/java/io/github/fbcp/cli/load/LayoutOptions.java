package io.github.fbcp.cli.load;

import io.github.fbcp.BcpSource;
import io.github.fbcp.FileSource;
import io.github.fbcp.NewTable;
import io.github.fbcp.cli.terminal.CommandFailure;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a file was exported from. */
public final class LayoutOptions {
  public static final String TARGET = "target";

  @Option(
      names = "--layout",
      paramLabel = "FILE",
      description =
          "The source's CREATE TABLE script or bcp format file. The word target takes the table's own types for a native file.")
  @Nullable String file;

  @Option(
      names = "--layout-table",
      paramLabel = "NAME",
      description = "Which of the script's tables. Default: the one named like the target.")
  @Nullable String table;

  FileSource applyTo(FileSource source) {
    Optional.ofNullable(table).ifPresent(source::layoutTable);
    if (file == null) {
      return source;
    }
    return file.equals(TARGET) ? source.targetLayout() : source.layout(Path.of(file));
  }

  public BcpSource applyTo(BcpSource source) {
    Optional.ofNullable(table).ifPresent(source::layoutTable);
    if (file == null) {
      return source;
    }
    return file.equals(TARGET) ? source.targetLayout() : source.layout(Path.of(file));
  }

  /** Gives the layout's columns to a new table of that name. */
  public void applyTo(NewTable made, String name) {
    if (TARGET.equals(file)) {
      throw CommandFailure.usage("--layout target needs a table that exists.");
    } else if (file != null) {
      made.layout(Path.of(file), Objects.requireNonNullElse(table, name));
    }
  }
}
