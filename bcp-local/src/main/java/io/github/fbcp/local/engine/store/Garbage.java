package io.github.fbcp.local.engine.store;

/** A part, or a whole storage, that DuckDB may hold although no catalog needs it. */
record Garbage(long storage, long part) {
  private static final long WHOLE = -1;

  static Garbage whole(long storage) {
    return new Garbage(storage, WHOLE);
  }

  boolean isIn(Catalog catalog) {
    Contents contents = catalog.contents().get(storage);
    return contents != null
        && (part == WHOLE || contents.parts().stream().anyMatch(kept -> kept.id() == part));
  }

  /** Whether this is a part whose storage has gone, or will go, as a whole. */
  boolean goesWithItsStorage(Catalog catalog) {
    return part != WHOLE && !catalog.contents().containsKey(storage);
  }

  String removal() {
    return part == WHOLE
        ? "DROP TABLE IF EXISTS " + Storage.name(storage)
        : "DELETE FROM " + Storage.name(storage) + " WHERE part = " + part;
  }
}
