package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Texts;
import java.util.Set;

/** What sets one database apart from another: its name, its profile and its quirks. */
public record Dialect(String database, Profile profile, Set<Quirk> quirks) {
  public boolean isFabric() {
    return profile == Profile.FABRIC;
  }

  public boolean has(Quirk quirk) {
    return isFabric() && quirks.contains(quirk);
  }

  public Collation collation() {
    return isFabric() ? Collation.FABRIC_BINARY : Collation.SQL_LATIN1;
  }

  public String productVersion() {
    return isFabric() ? "12.0.2000.8" : "16.0.1000.6";
  }

  /** The form in which names are compared. */
  public String fold(String name) {
    return Texts.key(name, collation());
  }

  public boolean same(String name, String other) {
    return name.equals(other) || fold(name).equals(fold(other));
  }
}
