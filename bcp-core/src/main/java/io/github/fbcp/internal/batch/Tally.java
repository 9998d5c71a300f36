package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.convert.Losses;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a prefix of the source came to.
 *
 * @param rowsRead the prefix's length, which is a load's position
 * @param digest a sum over the encoded rows that does not depend on their order, if one is kept
 */
public record Tally(
    long rowsRead,
    long rowsRejected,
    long bytes,
    long batches,
    long digest,
    Map<Loss, Long> losses) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0, Map.of());

  public long rows() {
    return rowsRead - rowsRejected;
  }

  public Map<String, Long> losses(Losses.Kind kind) {
    Map<String, Long> byColumn = new TreeMap<>();
    losses.forEach(
        (loss, count) -> {
          if (loss.kind() == kind) {
            byColumn.put(loss.column(), count);
          }
        });
    return byColumn;
  }

  Tally plus(Chunk chunk, boolean digested) {
    Map<Loss, Long> all = new HashMap<>(losses);
    chunk.losses().forEach((loss, count) -> all.merge(loss, count, Long::sum));
    return new Tally(
        rowsRead + chunk.sourceRows(),
        rowsRejected + chunk.rejects().size(),
        bytes + chunk.size(),
        batches,
        digested ? digest + chunk.digest() : 0,
        all);
  }

  Tally plusBatch() {
    return new Tally(rowsRead, rowsRejected, bytes, batches + 1, digest, losses);
  }
}
