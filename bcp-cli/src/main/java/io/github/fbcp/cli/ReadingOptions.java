package io.github.fbcp.cli;

import io.github.fbcp.FileFormat;
import io.github.fbcp.FileSource;
import io.github.fbcp.Source;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files to read, and how. */
final class ReadingOptions {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "0..*",
      description = "A file, a folder, a quoted glob, or - for standard input.")
  List<String> sources = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "csv, parquet or json. Each file's first bytes and name tell without it.")
  @Nullable FileFormat format;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      converter = Converters.Terminator.class,
      description = "What separates fields. Comma, semicolon, tab and bar are found without it.")
  @Nullable String delimiter;

  @Option(
      names = "--quote",
      paramLabel = "CHAR",
      description = "What quotes fields, or '' for none. Default: \".")
  String quote = "\"";

  @Option(
      names = "--row-terminator",
      paramLabel = "TEXT",
      converter = Converters.Terminator.class,
      description = "What ends rows. LF, CRLF and CR are found without it.")
  @Nullable String rowTerminator;

  @Option(names = "--no-header", description = "The first row is data. Columns match by position.")
  boolean noHeader;

  @Option(names = "--skip-rows", paramLabel = "N", description = "Skip N lines above the header.")
  long skipRows;

  @Option(names = "--skip-footer", paramLabel = "N", description = "Skip the last N rows.")
  int skipFooter;

  @Option(
      names = "--keep-blank-rows",
      description = "Load a row of nothing but delimiters as NULLs.")
  boolean keepBlankRows;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of a file with no byte-order mark. Default: UTF-8.")
  @Nullable Charset encoding;

  private final Terminal terminal;

  ReadingOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  Source source() {
    FileSource source = Source.files(sources.toArray(String[]::new)).standardInput(terminal.in());
    Optional.ofNullable(format).ifPresent(source::format);
    Optional.ofNullable(delimiter).ifPresent(source::delimiter);
    Optional.ofNullable(rowTerminator).ifPresent(source::rowTerminator);
    Optional.ofNullable(encoding).ifPresent(source::encoding);
    if (noHeader) {
      source.noHeader();
    }
    if (keepBlankRows) {
      source.keepBlankRows();
    }
    return source.quote(quote).skipRows(skipRows).skipFooter(skipFooter);
  }
}
