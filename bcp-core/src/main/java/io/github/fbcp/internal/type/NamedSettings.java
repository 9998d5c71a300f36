package io.github.fbcp.internal.type;

import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Options on their way into the ledger's fingerprint, which makes their names stored data. One at
 * its default is left out, so that a new option changes no earlier fingerprint.
 */
public final class NamedSettings {
  private final Map<String, String> byName = new TreeMap<>();

  /** Takes a constant of an enum, or a value whose text is fixed for good. */
  public void add(String name, @Nullable Object value, @Nullable Object usual) {
    if (!Objects.equals(value, usual)) {
      byName.put(name, value instanceof Enum<?> choice ? choice.name() : String.valueOf(value));
    }
  }

  /** For an option that is given any number of times, in any order. */
  public void addEach(String name, Collection<String> values) {
    values.forEach(value -> add(name + "." + value, true, null));
  }

  /** The same for one that takes a column and a value. */
  public void addEach(String name, Map<String, ?> values) {
    values.forEach((column, value) -> add(name + "." + column, value, null));
  }

  public String digest() {
    return Digests.of(
        byName.entrySet().stream()
            .flatMap(setting -> Stream.of(setting.getKey(), setting.getValue()))
            .toArray());
  }
}
