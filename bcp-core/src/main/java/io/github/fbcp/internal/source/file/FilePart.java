package io.github.fbcp.internal.source.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fbcp.FileFormat;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.EndOfSample;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.Pace;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.source.bcp.BcpReader;
import io.github.fbcp.internal.source.delimited.DelimitedReader;
import io.github.fbcp.internal.source.delimited.TextOptions;
import io.github.fbcp.internal.source.json.JsonText;
import io.github.fbcp.internal.source.parquet.ParquetReader;
import io.github.fbcp.internal.source.parquet.Seekable;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Digests;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One file, member of an archive or stream, in any format. */
public final class FilePart implements StoredPart {
  private static final int OUTLINE_BYTES = 256 << 10;

  private final Stored stored;
  private final Partitions partitions;
  private final FileOptions options;
  private final JsonText json;

  /** The copy of a Parquet stream, which all its readers share. */
  private volatile @Nullable Spool streamed;

  FilePart(Stored stored, Partitions partitions, FileOptions options) {
    this.stored = stored;
    this.partitions = partitions;
    this.options = options;
    json =
        new JsonText(
            () -> Unpacked.of(stored.peek(), true, stored.pace()),
            options.text().encoding(),
            stored.pace());
  }

  Stored origin() {
    return stored;
  }

  /** The same part, with its bytes coming by another way. */
  FilePart reading(Stored bytes) {
    return new FilePart(bytes, partitions, options);
  }

  @Override
  public String name() {
    return stored.name();
  }

  /** The absolute path, and the name of a member within it. */
  @Override
  public String identity() {
    return stored.identity();
  }

  /** The bytes of a {@link #repeatable} part, still compressed unless by its zip archive. */
  @Override
  public InputStream stored() throws IOException {
    return stored.open();
  }

  /** Where it is, if that is in storage. */
  public Optional<StoredBlob> blob() {
    return stored instanceof StoredBlob blob ? Optional.of(blob) : Optional.empty();
  }

  /** Looks at a part that is a {@link #blob}, without reading its rows. */
  public Outline outline(Expected expected) throws IOException {
    try (OpenFile file = read(expected, true);
        InputStream start =
            Unpacked.of(stored.peek(), options.mayBePacked(stored), stored.pace())) {
      String head = new String(start.readNBytes(OUTLINE_BYTES), ISO_8859_1);
      return file.outline(blob().orElseThrow(), options.text(), head);
    }
  }

  @Override
  public Optional<String> version() {
    return blob().map(file -> file.size() + "-" + Digests.of(file.blob().etag()));
  }

  @Override
  public String settings() {
    return ReadingSettings.digest(options, partitions);
  }

  @Override
  public PartReader open(Expected expected) throws IOException {
    return read(expected, false);
  }

  @Override
  public PartReader peek(Expected expected) throws IOException {
    Spool copy = streamed;
    if (copy != null && !Files.exists(copy.path())) {
      return new NoRows();
    }
    try {
      return read(expected, true);
    } catch (EndOfSample e) {
      throw Limits.firstRowOfStreamTooLong();
    }
  }

  OpenFile read(Expected expected, boolean peeking) throws IOException {
    Map<String, Partitions.Partition> offered = partitions.offeredTo(expected);
    Expected own = offered.isEmpty() ? expected : expected.without(offered.keySet());
    Unpacked content =
        Unpacked.of(
            peeking || streamed != null ? stored.peek() : stored.open(),
            options.mayBePacked(stored),
            stored.pace());
    List<Closeable> held = new ArrayList<>(List.of(content));
    try {
      Formats.refuseCutOff(name(), content);
      FileFormat known = options.formatOf(stored);
      FileFormat format =
          known != null && known.isBcp() ? known : Formats.choose(name(), content.head(), options);
      checkOptions(format);
      PartReader reader =
          switch (format) {
            case CSV ->
                DelimitedReader.open(content, content::used, options.text(), own, stored.pace());
            case JSON -> json.open(content, content::used, own);
            case PARQUET -> ParquetReader.open(seekable(content, peeking, held));
            case BCP_CHARACTER, BCP_WIDE, BCP_NATIVE ->
                BcpReader.open(
                    content, content::used, stored.file().orElse(null), options.bcp(), own);
          };
      Map<String, String> packaging = new LinkedHashMap<>();
      packaging.put("format", format.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      content.compression().ifPresent(codec -> packaging.put("compression", codec));
      List<Column> declared = format.isBcp() ? List.of() : options.bcp().given().columns();
      return new OpenFile(
          reader,
          DeclaredTypes.apply(declared, reader.columns()),
          own,
          offered,
          packaging,
          size(),
          () -> closeAll(held));
    } catch (IOException | RuntimeException e) {
      closeAll(held);
      throw e;
    }
  }

  private void checkOptions(FileFormat format) {
    TextOptions text = options.text();
    if (format != FileFormat.CSV
        && ((text.skipLines() > 0 && !format.isBcp()) || text.skipFooter() > 0)) {
      throw Failure.usage("--skip-rows and --skip-footer are for CSV, and this is " + format);
    } else if (stored.pace() == Pace.PROMPT
        && (text.skipFooter() > 0 || (format != FileFormat.CSV && format != FileFormat.JSON))) {
      throw Failure.usage("--flush-every is for CSV and JSON, with no footer");
    }
  }

  private Seekable seekable(Unpacked content, boolean peeking, List<Closeable> held)
      throws IOException {
    return content.compression().isEmpty() && stored instanceof StoredBlob blob
        ? new BlobCache(blob)
        : Seekable.of(asFile(content, peeking, held));
  }

  /** Adds what must be closed with the reader to what it holds. */
  private Path asFile(Unpacked content, boolean peeking, List<Closeable> held) throws IOException {
    if (content.compression().isEmpty() && stored.file().isPresent()) {
      return stored.file().get();
    }
    Spool copy = repeatable() ? new Spool(content) : copyOfStream(content, peeking);
    if (repeatable() || !peeking) {
      held.add(copy);
    }
    return copy.path();
  }

  private synchronized Spool copyOfStream(Unpacked content, boolean peeking) throws IOException {
    Spool copy = streamed;
    if (copy == null) {
      try (InputStream all = peeking ? Unpacked.of(stored.open()) : content) {
        copy = new Spool(all);
      }
      streamed = copy;
    }
    return copy;
  }

  private static void closeAll(List<Closeable> held) throws IOException {
    for (Closeable each : held) {
      each.close();
    }
  }

  @Override
  public boolean repeatable() {
    return stored.repeatable();
  }

  @Override
  public boolean peekedAll() {
    return streamed != null || stored.peekedAll();
  }

  @Override
  public boolean hasChanged() {
    return stored.hasChanged();
  }

  @Override
  public long size() {
    return stored.size();
  }

  @Override
  public Optional<Instant> modified() {
    return stored.modified();
  }
}
