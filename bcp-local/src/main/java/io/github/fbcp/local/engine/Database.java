package io.github.fbcp.local.engine;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Store;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.type.Collation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The one database of a local warehouse. Any thread may open sessions. */
public final class Database implements AutoCloseable {
  /**
   * How to open a database.
   *
   * @param directory its folder, made if missing; null keeps it in memory
   * @param name what {@code DB_NAME()} returns
   * @param discard whether the rows of bulk loads and COPY INTO are only counted
   * @param containers what COPY INTO can read
   */
  public record Settings(
      @Nullable Path directory,
      String name,
      Profile profile,
      boolean discard,
      Set<Quirk> quirks,
      Containers containers) {}

  private final Store store;
  private final Settings settings;

  private Database(Store store, Settings settings) {
    this.store = store;
    this.settings = settings;
  }

  /**
   * Opens or creates the database.
   *
   * @throws IOException with a message for the user, when the folder is in use, was made with the
   *     other profile, or has an unknown format
   */
  public static Database open(Settings settings) throws IOException {
    Dialect dialect =
        new Dialect(settings.name(), settings.profile(), Set.copyOf(settings.quirks()));
    return new Database(
        Store.open(settings.directory(), settings.containers().stage().scratch(), dialect),
        settings);
  }

  public String name() {
    return settings.name();
  }

  /** The default collation. */
  public Collation collation() {
    return store.dialect().collation();
  }

  public boolean discards() {
    return settings.discard();
  }

  /** Opens a session for a user, whose name {@code SUSER_SNAME()} returns. */
  public Session openSession(String user, Rights rights, Steps steps) {
    return new StoredSession(store, settings, user, rights, steps);
  }

  /** Closes the database. Close its sessions first. */
  @Override
  public void close() {
    store.close();
  }
}
