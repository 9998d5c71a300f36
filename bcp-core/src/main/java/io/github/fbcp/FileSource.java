package io.github.fbcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.delimited.TextOptions;
import io.github.fbcp.internal.source.file.FileFinder;
import io.github.fbcp.internal.source.file.FileOptions;
import io.github.fbcp.internal.source.file.OneWayInput;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Files to load, and how to read them where they do not show it themselves. */
public final class FileSource extends Source {
  private final BiConsumer<FileFinder, Optional<OneWayInput>> sources;
  private Optional<OneWayInput> standardInput = Optional.empty();
  private @Nullable FileFormat format;
  private @Nullable String delimiter;
  private String quote = "\"";
  private @Nullable String rowTerminator;
  private boolean header = true;
  private long skipRows;
  private int skipFooter;
  private boolean keepBlankRows;
  private @Nullable Charset encoding;

  private FileSource(BiConsumer<FileFinder, Optional<OneWayInput>> sources) {
    this.sources = sources;
  }

  static FileSource at(Path path) {
    return new FileSource((finder, dash) -> finder.add(path));
  }

  static FileSource reading(OneWayInput stream) {
    return new FileSource((finder, dash) -> finder.add(stream));
  }

  static FileSource matching(List<String> names) {
    return new FileSource(
        (finder, dash) -> {
          for (String name : names) {
            dash.filter(stream -> name.equals("-"))
                .ifPresentOrElse(finder::add, () -> finder.add(name));
          }
        });
  }

  /** What the name {@code -} stands for among {@link Source#files}. It is left open. */
  public FileSource standardInput(InputStream stream) {
    standardInput = Optional.of(OneWayInput.of(stream, "standard input"));
    return this;
  }

  /** The format of every file. Without this, each file's first bytes and name tell. */
  public FileSource format(FileFormat format) {
    this.format = format;
    return this;
  }

  /** What separates fields. Comma, semicolon, tab and bar are found without this. */
  public FileSource delimiter(String delimiter) {
    this.delimiter = delimiter;
    return this;
  }

  /** The character that quotes fields, or the empty string for none. */
  public FileSource quote(String quote) {
    this.quote = quote;
    return this;
  }

  /** What ends rows. LF, CRLF and CR need no option. */
  public FileSource rowTerminator(String rowTerminator) {
    this.rowTerminator = rowTerminator;
    return this;
  }

  /** Takes the first row as data, and matches columns by position. */
  public FileSource noHeader() {
    header = false;
    return this;
  }

  /** Skips that many lines at the top of each file, before the header. */
  public FileSource skipRows(long lines) {
    skipRows = lines;
    return this;
  }

  /** Skips that many rows at the end of each file, not counting blank ones. */
  public FileSource skipFooter(int rows) {
    skipFooter = rows;
    return this;
  }

  /** Loads a row of nothing but delimiters as NULLs, in place of skipping it. */
  public FileSource keepBlankRows() {
    keepBlankRows = true;
    return this;
  }

  /** The encoding of files that have no byte-order mark. The default is UTF-8. */
  public FileSource encoding(Charset encoding) {
    this.encoding = encoding;
    return this;
  }

  @Override
  List<? extends Part> parts() {
    return find(false);
  }

  @Override
  List<? extends Part> partsSoFar() {
    return find(true);
  }

  private List<? extends Part> find(boolean mayFindNone) {
    TextOptions text =
        new TextOptions(
            delimiter, quote, rowTerminator, header, skipRows, skipFooter, keepBlankRows, encoding);
    FileFinder finder = new FileFinder(new FileOptions(format, text), mayFindNone);
    sources.accept(finder, standardInput);
    if (finder.parts().isEmpty() && !mayFindNone) {
      throw Failure.usage("the source names no file");
    }
    return finder.parts();
  }
}
