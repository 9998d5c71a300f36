package io.github.fbcp.cli.load;

import io.github.fbcp.FileFormat;
import io.github.fbcp.FileSource;
import io.github.fbcp.Source;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.Terminal;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files to read, and how. */
public final class ReadingOptions {
  @Parameters(
      paramLabel = "SOURCE",
      arity = "0..*",
      description =
          "A file, a folder, a quoted glob, an https URL in Azure storage, or - for standard input.")
  List<String> sources = new ArrayList<>();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      converter = Converters.Format.class,
      description =
          "csv, parquet, json, bcp-character, bcp-wide or bcp-native. Without it, each file's first bytes and name tell the first three apart.")
  @Nullable FileFormat format;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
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
      converter = Converters.Encoding.class,
      paramLabel = "NAME",
      description = "The encoding of a file with no byte-order mark. Default: UTF-8.")
  @Nullable Charset encoding;

  @Mixin LayoutOptions layout = new LayoutOptions();

  private final Terminal terminal;

  public ReadingOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  public boolean hasSources() {
    return !sources.isEmpty();
  }

  public LayoutOptions layout() {
    return layout;
  }

  public Source source() {
    FileSource source = Source.files(sources.toArray(String[]::new)).standardInput(terminal.in());
    terminal.hosted().flatMap(Terminal.Host::root).ifPresent(source::within);
    Optional.ofNullable(format).ifPresent(source::format);
    Optional.ofNullable(delimiter).map(this::terminator).ifPresent(source::delimiter);
    Optional.ofNullable(rowTerminator).map(this::terminator).ifPresent(source::rowTerminator);
    Optional.ofNullable(encoding).ifPresent(source::encoding);
    Flags.when(noHeader, source::noHeader);
    Flags.when(keepBlankRows, source::keepBlankRows);
    return layout.applyTo(source).quote(quote).skipRows(skipRows).skipFooter(skipFooter);
  }

  /** A bcp file's reader takes bcp's own spelling, in which 0x0A and \n differ. */
  private String terminator(String spelled) {
    boolean ofBcp = format != null && format.isBcp() && !spelled.equalsIgnoreCase("tab");
    return ofBcp ? spelled : new Converters.Terminator().convert(spelled);
  }
}
