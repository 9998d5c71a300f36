package io.github.fbcp;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What a load did.
 *
 * @param id the load's name, given or made up
 * @param route how the rows travelled
 * @param rowsLoaded the rows that are committed
 * @param bytes the size of the rows sent, as encoded
 * @param rounded how many values were rounded, by column
 * @param truncated how many values were cut, by column
 * @param notices what was skipped, chosen or made, in sentences
 */
public record LoadResult(
    Status status,
    String id,
    String table,
    String route,
    long rowsRead,
    long rowsLoaded,
    long rowsRejected,
    long batches,
    long bytes,
    Duration elapsed,
    Map<String, Long> rounded,
    Map<String, Long> truncated,
    List<String> notices) {

  /** What the table holds now. */
  public enum Status {
    /** Every row that was not rejected. */
    COMMITTED,
    /** What it held before. */
    FAILED,
    /** Some of the rows. */
    PARTIAL,
    /** It could not be established. */
    UNKNOWN
  }
}
