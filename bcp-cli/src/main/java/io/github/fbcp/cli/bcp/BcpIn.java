package io.github.fbcp.cli.bcp;

import io.github.fbcp.BcpSource;
import io.github.fbcp.FbcpException;
import io.github.fbcp.Load;
import io.github.fbcp.LoadResult;
import io.github.fbcp.Source;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.LoadReport;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** bcp's {@code in}: a load with no ledger. */
record BcpIn(BcpArguments arguments, BcpOutput lines, int packetSize) {

  static BcpSource source(BcpArguments arguments) {
    Path file = Path.of(arguments.file());
    if (Files.isDirectory(file)) {
      // This is what "$DIR/$FILE" becomes when a variable is not set.
      throw CommandFailure.usage(
          Wording.quote(arguments.file())
              + " names a folder, and in takes one file. Use fbcp load for a folder.");
    }
    BcpSource source = Source.bcp(file);
    Flags.when(arguments.has(BcpOption.CHARACTER), source::character);
    Flags.when(arguments.has(BcpOption.WIDE), source::wide);
    Flags.when(arguments.has(BcpOption.NATIVE), source::nativeForm);
    Flags.when(arguments.has(BcpOption.WIDE_NATIVE), source::wideNative);
    Flags.when(arguments.has(BcpOption.KEEP_IDENTITY), source::keepIdentity);
    arguments.path(BcpOption.FORMAT_FILE).ifPresent(source::formatFile);
    arguments.value(BcpOption.FIELD_TERMINATOR).ifPresent(source::fieldTerminator);
    arguments.value(BcpOption.ROW_TERMINATOR).ifPresent(source::rowTerminator);
    arguments.value(BcpOption.CODE_PAGE).ifPresent(source::codePage);
    arguments.number(BcpOption.FIRST_ROW).ifPresent(source::firstRow);
    arguments.number(BcpOption.LAST_ROW).ifPresent(source::lastRow);
    return source;
  }

  /** Returns what {@code --json} prints. */
  Map<String, @Nullable Object> run(Load load, Terminal terminal) {
    Optional<Long> batch = arguments.number(BcpOption.BATCH).filter(rows -> rows > 0);
    // A commit after any other number of rows would mislead a script that restarts with -F.
    batch.ifPresent(rows -> load.commitEachBatch().batchRows(rows).batchSize(Long.MAX_VALUE));
    arguments.number(BcpOption.MAX_ERRORS).ifPresent(load::maxErrors);
    arguments.path(BcpOption.ERROR_FILE).ifPresent(load::errorFile);
    String keepNulls = arguments.has(BcpOption.KEEP_NULLS) ? "KEEP_NULLS, " : "";
    load.hints(keepNulls + arguments.value(BcpOption.HINTS).orElse("")).noLedger();
    long step = batch.orElse(BcpOutput.ROWS_PER_LINE);
    // Scripts restart from the last total, so a batch gets its line only once it is committed,
    // which a row of the next one shows.
    load.onProgress(progress -> lines.sent(progress.rows() - (batch.isPresent() ? 1 : 0), step));
    terminal.interrupts().accept(load::cancel);
    lines.starting();
    try {
      LoadResult result = load.run();
      lines.sent(result.rowsLoaded(), step);
      summarise(result);
      return LoadReport.fields(result);
    } catch (FbcpException e) {
      e.result().ifPresent(result -> lines.sent(result.rowsLoaded(), step));
      throw e;
    }
  }

  private void summarise(LoadResult result) {
    result.notices().forEach(lines::warning);
    if (result.route().equals("copy")) {
      lines.warning(LoadReport.route(result));
    }
    LoadReport.losses(result).forEach(lines::warning);
    LoadReport.rejects(result, "").ifPresent(lines::rejected);
    boolean dryRun = result.status() == LoadResult.Status.CHECKED;
    if (dryRun) {
      lines.warning(LoadReport.headline(result));
    }
    lines.copied(dryRun ? 0 : result.rowsLoaded(), packetSize, result.elapsed());
  }
}
