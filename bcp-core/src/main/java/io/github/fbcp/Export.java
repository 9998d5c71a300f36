package io.github.fbcp;

import io.github.fbcp.internal.export.ExportOptions;
import io.github.fbcp.internal.export.Exporter;
import io.github.fbcp.internal.export.Origin;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.load.Destination;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One export to a data file of Microsoft's bcp, described by chained calls and then written with
 * {@link #to}. Name a form or a format file. A value that would not read back as it is stops the
 * export.
 */
public final class Export {
  private final Destination destination;
  private final Supplier<Origin> origin;
  private final Cancellation cancellation = new Cancellation();
  private Style.@Nullable Form form;
  private @Nullable Path formatFile;
  private @Nullable String fieldTerminator;
  private @Nullable String rowTerminator;
  private @Nullable String codePage;
  private long firstRow = 1;
  private long lastRow = Long.MAX_VALUE;
  private boolean allowTerminators;
  private LongConsumer listener = rows -> {};

  Export(Destination destination, Supplier<Origin> origin) {
    this.destination = destination;
    this.origin = origin;
  }

  /** Text in a code page, with terminators: bcp's {@code -c}. */
  public Export character() {
    return in(Style.Form.CHARACTER);
  }

  /** Text in UTF-16LE, with terminators: {@code -w}. */
  public Export wide() {
    return in(Style.Form.WIDE);
  }

  /** Binary values, with a layout file beside them: {@code -n}. */
  public Export nativeForm() {
    return in(Style.Form.NATIVE);
  }

  /** The same, with all text in UTF-16LE: {@code -N}. */
  public Export wideNative() {
    return in(Style.Form.WIDE_NATIVE);
  }

  private Export in(Style.Form chosen) {
    form = chosen;
    return this;
  }

  /** Lays the rows out as this format file says: {@code -f}. It wins over the form. */
  public Export formatFile(Path file) {
    formatFile = file;
    return this;
  }

  /** See {@link BcpSource#fieldTerminator}. */
  public Export fieldTerminator(String terminator) {
    fieldTerminator = terminator;
    return this;
  }

  /** As given to {@code -r}. A {@code \n} is this system's line ending, and 0x0A exactly LF. */
  public Export rowTerminator(String terminator) {
    rowTerminator = terminator;
    return this;
  }

  /** See {@link BcpSource#codePage}. */
  public Export codePage(String name) {
    codePage = name;
    return this;
  }

  /** Writes only these rows, counting from 1: {@code -F} and {@code -L}. Below 1 is no bound. */
  public Export rows(long first, long last) {
    firstRow = Math.max(first, 1);
    lastRow = last < 1 ? Long.MAX_VALUE : last;
    return this;
  }

  /** Writes a value that holds its terminator, as bcp does, although it will not read back. */
  public Export allowTerminators() {
    allowTerminators = true;
    return this;
  }

  /** Is told how many rows are written, at every thousand. */
  public Export onProgress(LongConsumer rowsWritten) {
    listener = rowsWritten;
    return this;
  }

  /**
   * Runs the export. The file appears, or replaces an older one, only once it is whole.
   *
   * @throws FbcpException if it fails
   */
  public ExportResult to(Path file) {
    try {
      return exporter().export(file, listener);
    } catch (Failure failure) {
      boolean kept = failure.code() != ErrorCode.USAGE && !Exporter.writesInPlace(file);
      throw new FbcpException(failure, kept ? "Nothing was written." : "");
    }
  }

  /** Writes the format file that describes a table's export, and no data: bcp's {@code format}. */
  public void describeIn(Path file, boolean xml) {
    FbcpException.translating(() -> exporter().describe(file, xml));
  }

  /** Stops a running export from another thread. */
  public void cancel() {
    cancellation.cancel();
  }

  private Exporter exporter() {
    ExportOptions options =
        new ExportOptions(
            form,
            formatFile,
            fieldTerminator,
            rowTerminator,
            codePage,
            firstRow,
            lastRow,
            allowTerminators);
    return new Exporter(
        destination.connector(), origin.get(), options, cancellation, destination.closing());
  }
}
