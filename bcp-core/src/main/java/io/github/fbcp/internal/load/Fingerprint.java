package io.github.fbcp.internal.load;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Threads;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.Table;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Tells whether a source, and the rows made of it, are the ones that were seen before. */
final class Fingerprint implements AutoCloseable {
  private static final String UNKNOWN = "";

  private final Plan plan;
  private final boolean stored;
  private final Cancellation abandon = new Cancellation();
  private final @Nullable CompletableFuture<String> content;
  private @Nullable Thread reader;

  /** Reads the source on a thread of its own, and only if a later run could ask. */
  Fingerprint(Plan plan) {
    this.plan = plan;
    stored = StoredPart.all(plan.parts());
    content =
        stored && plan.resumable() && plan.safety().ledger()
            ? CompletableFuture.supplyAsync(this::readContent, this::inBackground)
            : null;
  }

  private String readContent() {
    return Digests.of(
        plan.parts().stream()
            .map(StoredPart.class::cast)
            .map(part -> part.settings() + checksum(part, abandon))
            .toArray());
  }

  private void inBackground(Runnable work) {
    reader = Threads.start("fbcp-fingerprint", work);
  }

  /** Stops the reading, from any thread. */
  void abandon() {
    abandon.cancel();
  }

  @Override
  public void close() {
    abandon();
    if (reader != null) {
      Threads.awaitEnd(reader);
    }
  }

  /** A file in storage is not downloaded for this. */
  static String checksum(StoredPart part, Cancellation abandon) {
    return part.version().orElseGet(() -> read(part, abandon));
  }

  /** Two CRCs and the length: the processor computes these faster than a disk can feed them. */
  private static String read(StoredPart part, Cancellation abandon) {
    CRC32C first = new CRC32C();
    CRC32 second = new CRC32();
    long length = 0;
    byte[] buffer = new byte[(int) Math.min(128 << 10, Math.max(8192, part.size()))];
    try (InputStream in = part.stored()) {
      for (int count; (count = in.read(buffer)) >= 0; length += count) {
        abandon.check();
        first.update(buffer, 0, count);
        second.update(buffer, 0, count);
      }
    } catch (IOException e) {
      throw Failure.unreadable(e).in(part.name());
    }
    return length + "-" + HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
  }

  /** Refuses to go on with a file that has been written to since the load began. */
  void checkSourceUnchanged() {
    for (Part part : plan.parts()) {
      if (part.hasChanged()) {
        throw new Failure(ErrorCode.SOURCE_CHANGED, "it changed while it was being loaded")
            .in(part.name())
            .advise("Load it once it is complete.");
      }
    }
  }

  /** Whether the source can be told only by the rows that it gives, and so only at its end. */
  boolean needsDigest() {
    return !stored && plan.safety().id() != null;
  }

  /** What the ledger keeps: one half for the source and the options, and one for the columns. */
  String of(Tally tally, Table table) {
    List<Object> columns = new ArrayList<>();
    table
        .columns()
        .forEach(
            column ->
                columns.addAll(List.of(column.name(), column.type(), column.collation().name())));
    return ofSource(tally) + ":" + Digests.of(columns.toArray());
  }

  /** Whether a recorded fingerprint is of this source, whatever the table's columns are now. */
  boolean isSourceOf(String recorded, Tally tally) {
    String source = recorded.substring(0, recorded.indexOf(':'));
    return source.equals(UNKNOWN) || source.equals(ofSource(tally));
  }

  private String ofSource(Tally tally) {
    if (content == null && !needsDigest()) {
      return UNKNOWN;
    }
    try {
      String rows = content != null ? content.join() : tally.rowsRead() + "-" + tally.digest();
      return Digests.of(rows, plan.settings());
    } catch (CompletionException e) {
      throw Failure.of(requireNonNull(e.getCause()));
    }
  }
}
