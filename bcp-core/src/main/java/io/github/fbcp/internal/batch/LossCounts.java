package io.github.fbcp.internal.batch;

import io.github.fbcp.internal.convert.Losses;
import io.github.fbcp.internal.type.Column;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** How many values of each column were rounded or cut. */
final class LossCounts {
  private record Key(String column, Losses.Kind kind) {}

  private final Map<Key, AtomicLong> counts = new ConcurrentHashMap<>();

  Losses of(Column column) {
    return kind ->
        counts
            .computeIfAbsent(new Key(column.name(), kind), k -> new AtomicLong())
            .incrementAndGet();
  }

  Map<String, Long> byColumn(Losses.Kind kind) {
    Map<String, Long> byColumn = new TreeMap<>();
    counts.forEach(
        (key, count) -> {
          if (key.kind == kind) {
            byColumn.put(key.column, count.get());
          }
        });
    return byColumn;
  }
}
