package io.github.fbcp.internal.source;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An open part. One thread at a time asks it for splits, which any thread may then read. */
public interface PartReader extends AutoCloseable {
  List<SourceColumn> columns();

  /**
   * Returns the next run of rows, or null after the last. Do the least work here, since other
   * threads wait. A failure's line counts from the end of the previous split.
   */
  @Nullable Split nextSplit() throws IOException;

  /** The number that messages give to the first split's first line or row. */
  default long firstLine() {
    return 1;
  }

  /** How many of the part's {@link Part#size} bytes the splits so far stand for. */
  default long progress() {
    return 0;
  }

  /** What was skipped or chosen, for the summary. Asked once every split has been read. */
  default List<String> notices() {
    return List.of();
  }

  /** How rejected rows are written as they were. Null has them written as CSV. */
  default @Nullable RawForm rawForm() {
    return null;
  }

  /** The {@link #rawForm} of rows that {@link #widen} has given these further columns. */
  default @Nullable RawForm rawForm(List<String> moreColumns) {
    return rawForm();
  }

  /** Adds values to a raw row, by their columns' names, if the form has a place for names. */
  default byte[] widen(byte[] raw, Map<String, @Nullable String> more) {
    return raw;
  }

  /** Whether {@code 1.234} may well mean a thousand and more here. */
  default boolean pointMayGroup() {
    return false;
  }

  /** How the part is written, for a preview. */
  default Map<String, String> dialect() {
    return Map.of();
  }

  /** Called once every split has been read, or from another thread to abandon them. */
  @Override
  void close() throws IOException;
}
