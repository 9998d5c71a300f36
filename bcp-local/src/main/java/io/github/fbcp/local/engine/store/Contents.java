package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.Quirk;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The parts of a table, and how many writes of each kind it has had, which reveals conflicts. */
public record Contents(List<Part> parts, long inserts, long bulkLoads, long rewrites) {
  static final Contents EMPTY = new Contents(List.of(), 0, 0, 0);

  /** A kind of write. */
  public enum Write {
    INSERT,
    BULK_LOAD,
    /** UPDATE, DELETE or TRUNCATE. */
    REWRITE
  }

  public long discarded() {
    return parts.stream().mapToLong(Part::discarded).sum();
  }

  /** Adds a part without counting a write. */
  Contents plus(Part part) {
    return new Contents(
        after(Write.INSERT, List.of(), List.of(part)).parts, inserts, bulkLoads, rewrites);
  }

  Contents after(Write write, List<Part> removed, List<Part> added) {
    List<Part> kept = new ArrayList<>(parts);
    kept.removeAll(Set.copyOf(removed));
    added.stream().filter(part -> part.total() > 0).forEach(kept::add);
    return switch (write) {
      case INSERT -> new Contents(kept, inserts + 1, bulkLoads, rewrites);
      case BULK_LOAD -> new Contents(kept, inserts + 1, bulkLoads + 1, rewrites);
      case REWRITE -> new Contents(kept, inserts, bulkLoads, rewrites + 1);
    };
  }

  /** Whether a write that saw the {@code earlier} contents must fail on Fabric. */
  boolean defeats(Write write, Contents earlier, Dialect dialect) {
    boolean mixedConflict = dialect.has(Quirk.INSERT_CONFLICTS_WITH_UPDATE);
    if (write == Write.REWRITE) {
      return rewrites != earlier.rewrites || (mixedConflict && inserts != earlier.inserts);
    }
    return (mixedConflict && rewrites != earlier.rewrites)
        || (write == Write.BULK_LOAD
            && dialect.has(Quirk.CONCURRENT_BULK_CONFLICTS)
            && bulkLoads != earlier.bulkLoads);
  }
}
