package io.github.fbcp.internal.plan;

import io.github.fbcp.Mode;
import io.github.fbcp.Route;
import io.github.fbcp.internal.batch.BatchSize;
import io.github.fbcp.internal.commit.Merge;
import io.github.fbcp.internal.commit.Overlap;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.route.Hints;
import io.github.fbcp.internal.server.Catalog;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.source.file.LivePart;
import io.github.fbcp.internal.type.NamedSettings;
import io.github.fbcp.internal.type.Table;
import io.github.fbcp.internal.type.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A load's options, checked. */
public record Plan(
    TableName table, Shape shape, Writing writing, Safety safety, List<? extends Part> parts) {
  private static final long SMALL_SOURCE = 32 << 20;

  public Plan {
    if (safety.newFiles() && (writing.mode() == Mode.OVERWRITE || writing.commitEachBatch())) {
      throw Failure.usage(
          "--new-files records files with the one commit that adds them, so it goes with neither --mode overwrite nor --commit batch");
    }
    if (safety.id() != null && parts.stream().anyMatch(LivePart.class::isInstance)) {
      throw Failure.usage(
          "--id is for a load that can be run again, which a pipe with --flush-every cannot");
    }
    if (safety.newFiles() && !StoredPart.all(parts)) {
      throw Failure.usage(
          "--new-files needs files that can be read again, not a stream or a query");
    }
    Optional<String> need = ledgerNeed(writing, safety);
    if (!safety.ledger() && need.isPresent()) {
      throw Failure.usage(
          need.get()
              + " needs tables in the schema fbcp, which --no-ledger forbids, as does bcp's syntax");
    }
  }

  /** A plain append on one stream. */
  public static Plan appending(
      TableName table, Shape shape, BatchSize size, Safety safety, List<? extends Part> parts) {
    Writing writing =
        new Writing(
            Mode.APPEND,
            false,
            false,
            List.of(),
            null,
            size,
            1,
            false,
            Hints.AS_INSERT,
            Route.AUTO);
    return new Plan(table, shape, writing, safety, parts);
  }

  /** An option that cannot do without the ledger or a work table, if one is given. */
  public static Optional<String> ledgerNeed(Writing writing, Safety safety) {
    if (safety.series() != null) {
      return Optional.of("A job");
    } else if (safety.id() != null || safety.newFiles()) {
      return Optional.of(safety.newFiles() ? "--new-files" : "--id");
    } else if (writing.mode() != Mode.APPEND) {
      return Optional.of("--mode " + writing.mode().name().toLowerCase(Locale.ROOT));
    }
    return Optional.ofNullable(
        writing.streams() > 1 ? "--streams" : safety.verify() ? "--verify" : null);
  }

  /** The source, if it is a pipe that is committed as it flows. */
  public @Nullable LivePart pipe() {
    return !parts.isEmpty() && parts.get(0) instanceof LivePart pipe ? pipe : null;
  }

  public boolean mayMakeTable() {
    return shape.table().create() || writing.recreate();
  }

  /** Whether the options alone send the rows through work tables. */
  public boolean needsWorkTables() {
    return rewrites() || overlap() != null || writing.streams() > 1 || safety.verify();
  }

  /** Whether rows that the table has may be changed or removed. */
  public boolean rewrites() {
    return writing.mode() != Mode.APPEND || clears();
  }

  /** Whether the commit removes all the rows that the table has. */
  public boolean clears() {
    Series series = safety.series();
    return writing.mode() == Mode.OVERWRITE || (series != null && series.replaces());
  }

  public @Nullable Overlap overlap() {
    Series series = safety.series();
    return series == null ? null : series.overlap();
  }

  /** The merge into that table, or null if the load is none. */
  public @Nullable Merge merge(Catalog catalog, Table target) {

    if (writing.mode() != Mode.MERGE) {
      return null;
    }
    Names names = new Names(target.columnNames());
    List<String> key =
        writing.key().isEmpty()
            ? catalog.primaryKey(target.name())
            : writing.key().stream()
                .map(column -> names.inTable(column, "--key"))
                .distinct()
                .toList();
    if (key.isEmpty()) {
      throw Failure.usage("a merge needs a key, and " + target.name() + " has no primary key")
          .use("--key COLUMN");
    }
    String latestBy = writing.latestBy();
    Series series = safety.series();
    return new Merge(
        target.name(),
        key,
        latestBy == null ? null : names.inTable(latestBy, "--latest-by"),
        series != null && series.deletes());
  }

  /** A digest of the options that decide what the table gets, but for how files are read. */
  public String settings() {
    NamedSettings settings = new NamedSettings();
    shape.addTo(settings);
    settings.add("mode", writing.mode(), Mode.APPEND);
    settings.addEach("key", writing.key());
    settings.add("latest-by", writing.latestBy(), null);
    return settings.digest();
  }

  /** Whether a later run under the same id takes up where this one stops. */
  public boolean resumable() {
    return !safety.newFiles() && (safety.id() != null || writing.commitEachBatch());
  }

  /** Whether batches that wait in work tables outlive this run. */
  public boolean recordsStaging() {
    return resumable() && !writing.commitEachBatch() && StoredPart.all(parts) && !isSmall();
  }

  /** Whether the source is so small that sending it twice costs less than further round trips. */
  public boolean isSmall() {
    long size = sourceBytes();
    BatchSize batch = writing.batchSize();
    // Taken for one batch if it has no more bytes than a batch may have bytes or rows.
    return size >= 0 && size <= Math.min(SMALL_SOURCE, Math.min(batch.bytes(), batch.rows()));
  }

  public Plan withParts(List<? extends Part> fewer) {
    return new Plan(table, shape, writing, safety, fewer);
  }

  /** The source's size in bytes, or -1 if that is not known. */
  public long sourceBytes() {
    long[] sizes = parts.stream().mapToLong(Part::size).toArray();
    return Arrays.stream(sizes).anyMatch(size -> size < 0) ? -1 : Arrays.stream(sizes).sum();
  }
}
