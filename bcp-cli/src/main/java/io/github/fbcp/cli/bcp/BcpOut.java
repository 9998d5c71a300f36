package io.github.fbcp.cli.bcp;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Export;
import io.github.fbcp.ExportResult;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.terminal.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** bcp's {@code out}, {@code queryout} and {@code format}. */
record BcpOut(BcpArguments arguments, BcpOutput lines, int packetSize) {

  /** Returns what {@code --json} prints. */
  Map<String, @Nullable Object> run(
      Warehouse warehouse, boolean allowTerminators, Terminal terminal) {
    Export export =
        arguments.direction() == BcpArguments.Direction.QUERYOUT
            ? warehouse.exportQuery(arguments.object())
            : warehouse.export(arguments.table());
    Flags.when(arguments.has(BcpOption.CHARACTER), export::character);
    Flags.when(arguments.has(BcpOption.WIDE), export::wide);
    Flags.when(arguments.has(BcpOption.NATIVE), export::nativeForm);
    Flags.when(arguments.has(BcpOption.WIDE_NATIVE), export::wideNative);
    Flags.when(allowTerminators, export::allowTerminators);
    arguments.value(BcpOption.FIELD_TERMINATOR).ifPresent(export::fieldTerminator);
    arguments.value(BcpOption.ROW_TERMINATOR).ifPresent(export::rowTerminator);
    arguments.value(BcpOption.CODE_PAGE).ifPresent(export::codePage);
    terminal.interrupts().accept(export::cancel);
    Map<String, @Nullable Object> report = new LinkedHashMap<>();
    if (arguments.direction() == BcpArguments.Direction.FORMAT) {
      Path file = arguments.path(BcpOption.FORMAT_FILE).orElseThrow();
      export.describeIn(file, arguments.has(BcpOption.XML));
      report.put("file", file.toString());
      return report;
    }
    ExportResult result = copy(export);
    report.put("file", arguments.file());
    report.put("rows", result.rows());
    report.put("bytes", result.bytes());
    report.put("seconds", Times.seconds(result.elapsed()));
    report.put("notices", result.notices());
    return report;
  }

  private ExportResult copy(Export export) {
    arguments.path(BcpOption.FORMAT_FILE).ifPresent(export::formatFile);
    export.rows(
        arguments.number(BcpOption.FIRST_ROW).orElse(0L),
        arguments.number(BcpOption.LAST_ROW).orElse(0L));
    arguments.path(BcpOption.ERROR_FILE).ifPresent(BcpOut::empty);
    lines.starting();
    ExportResult result = export.onProgress(lines::received).to(Path.of(arguments.file()));
    result.notices().forEach(lines::warning);
    lines.copied(result.rows(), packetSize, result.elapsed());
    return result;
  }

  /** An export sets no row aside, but scripts look for an empty error file. */
  private static void empty(Path errorFile) {
    try {
      Files.newOutputStream(errorFile).close();
    } catch (IOException e) {
      throw new CommandFailure(
          ErrorCode.FILE_UNWRITABLE, "-e: " + errorFile + " cannot be written.");
    }
  }
}
