package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.layout.GivenLayout;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.bcp.BcpOptions;
import io.github.fbcp.internal.source.delimited.TextOptions;
import io.github.fbcp.internal.source.file.FileFinder;
import io.github.fbcp.internal.source.file.FileOptions;
import io.github.fbcp.internal.source.file.OneWayInput;
import io.github.fbcp.internal.source.file.Root;
import io.github.fbcp.internal.storage.Location;
import io.github.fbcp.internal.storage.Storage;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Files to load, and how to read them where they do not show it themselves. */
public final class FileSource extends LaidOutSource<FileSource> {
  private final BiConsumer<FileFinder, Optional<OneWayInput>> sources;
  private final List<String> urls;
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

  private @Nullable Path root;

  private FileSource(List<String> urls, BiConsumer<FileFinder, Optional<OneWayInput>> sources) {
    this.urls = urls;
    this.sources = sources;
  }

  static FileSource at(Path path) {
    return new FileSource(List.of(), (finder, dash) -> finder.add(path));
  }

  static FileSource reading(OneWayInput stream) {
    return new FileSource(List.of(), (finder, dash) -> finder.add(stream));
  }

  static FileSource matching(List<String> names) {
    return new FileSource(
        names.stream().filter(Location::isUrl).toList(),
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

  /**
   * Refuses a local file that is outside this folder once symbolic links are followed, and any pipe
   * or device. It is for names that come from someone who may not read every file.
   */
  public FileSource within(Path root) {
    this.root = root;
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
  FileSource self() {
    return this;
  }

  @Override
  void announce(Supplier<Storage> storage) {
    if (!urls.isEmpty()) {
      storage.get().announce(urls);
    }
  }

  @Override
  List<? extends Part> parts(String table, boolean mayFindNone, Supplier<Storage> storage) {
    announce(storage);
    TextOptions text =
        new TextOptions(
            delimiter, quote, rowTerminator, header, skipRows, skipFooter, keepBlankRows, encoding);
    BcpOptions bcp = bcpOptions(table);
    boolean needsBcp = format == null && (hasTargetLayout() || bcp.given().describesBytes());
    FileOptions options = new FileOptions(needsBcp ? FileFormat.BCP_NATIVE : format, text, bcp);
    FileFinder finder = new FileFinder(options, mayFindNone, storage);
    Optional.ofNullable(root).map(Root::new).ifPresent(finder::keepWithin);
    sources.accept(finder, standardInput);
    if (finder.parts().isEmpty() && !mayFindNone) {
      throw Failure.usage("the source names no file");
    }
    return finder.parts();
  }

  private BcpOptions bcpOptions(String table) {
    boolean utf16 = UTF_16LE.equals(encoding) || UTF_16.equals(encoding);
    String codePage = encoding == null || utf16 ? CodePages.DEFAULT : encoding.name();
    Style.Form form = utf16 ? Style.Form.WIDE_NATIVE : Style.Form.NATIVE;
    if (format == FileFormat.BCP_CHARACTER || format == FileFormat.BCP_WIDE) {
      form = utf16 || format == FileFormat.BCP_WIDE ? Style.Form.WIDE : Style.Form.CHARACTER;
    }
    GivenLayout given = givenLayout(null, table, codePage);
    if (given.formatFile() != null && format != null && !format.isBcp()) {
      throw Failure.usage("a format file says how the file is read, so it needs no --format");
    }
    Style style = new Style(form, delimiter, rowTerminator, codePage);
    return new BcpOptions(
        style, given, hasTargetLayout(), skipRows + 1, Long.MAX_VALUE, true, false);
  }
}
