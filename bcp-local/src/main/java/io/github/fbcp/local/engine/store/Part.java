package io.github.fbcp.local.engine.store;

/**
 * The rows that one statement wrote. A part never changes.
 *
 * @param rows how many DuckDB holds under this id
 * @param discarded how many more were only counted
 */
public record Part(long id, long rows, long discarded) {
  public long total() {
    return rows + discarded;
  }
}
