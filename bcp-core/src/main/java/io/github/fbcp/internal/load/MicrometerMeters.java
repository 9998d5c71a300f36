package io.github.fbcp.internal.load;

import io.github.fbcp.LoadResult;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Locale;

/** Meters for loads. Micrometer's classes load only when this one does. */
public record MicrometerMeters(MeterRegistry registry) implements Meters {
  @Override
  public void record(LoadResult result) {
    Tags table = Tags.of("table", result.table());
    registry.counter("fbcp.rows", table).increment((double) result.rowsLoaded());
    registry.counter("fbcp.bytes", table).increment((double) result.bytes());
    registry.counter("fbcp.batches", table).increment((double) result.batches());
    String status = result.status().name().toLowerCase(Locale.ROOT);
    registry.timer("fbcp.load", table.and("status", status)).record(result.elapsed());
  }
}
