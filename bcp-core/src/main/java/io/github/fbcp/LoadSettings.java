package io.github.fbcp;

import io.github.fbcp.internal.batch.BatchSize;
import io.github.fbcp.internal.plan.Safety;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.plan.Writing;
import io.github.fbcp.internal.route.Hints;
import io.github.fbcp.internal.storage.Location;
import io.github.fbcp.internal.storage.Storage;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link Load} has been told about writing and safety, as yet unchecked. */
final class LoadSettings {
  @Nullable Mode mode;
  boolean recreate;
  boolean allowEmpty;
  final List<String> key = new ArrayList<>();
  @Nullable String latestBy;
  long batchBytes = Load.DEFAULT_BATCH_BYTES;
  long batchRows = Long.MAX_VALUE;
  int streams = 1;
  Route route = Route.AUTO;
  boolean commitEachBatch;
  @Nullable Duration flushEvery;
  boolean updateStatistics;

  @Nullable String id;
  boolean newFiles;
  boolean ledger = true;
  long maxErrors;
  @Nullable Path rejects;
  boolean errorFile;
  @Nullable String errorLocation;
  @Nullable String hints;
  boolean dryRun;
  boolean verify;
  int retries = Load.DEFAULT_RETRIES;
  Duration stallTimeout = Load.DEFAULT_STALL_TIMEOUT;

  Writing writing() {
    return new Writing(
        Objects.requireNonNullElse(mode, Mode.APPEND),
        recreate,
        allowEmpty,
        List.copyOf(key),
        latestBy,
        new BatchSize(batchBytes, batchRows),
        streams,
        commitEachBatch,
        hints == null ? Hints.AS_INSERT : Hints.parse(hints),
        route);
  }

  Safety safety(Supplier<Storage> storage, @Nullable Series series) {
    return new Safety(
        id,
        newFiles,
        ledger,
        maxErrors,
        rejects,
        errorFile,
        errorLocation == null ? null : storage.get().folder(Location.parse(errorLocation)),
        dryRun,
        verify,
        retries,
        stallTimeout,
        series);
  }
}
