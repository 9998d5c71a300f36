package io.github.fbcp.internal.meter;

import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.type.TableName;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Meters in a registry. Micrometer's classes load only when this one does. */
public record MicrometerMeters(MeterRegistry registry) implements Meters {
  private record Place(MeterRegistry registry, Tags tags) {}

  private record Gauges(Collection<Backlog> backlogs, List<Meter> meters) {}

  /** A registry has one gauge of a name for a table, however many warehouses and writers use it. */
  private static final Map<Place, Gauges> WATCHED = new HashMap<>();

  @Override
  public OfTable of(TableName table) {
    return new Table(new Place(registry, Tags.of("table", table.toString())));
  }

  private static final class Table implements OfTable {
    private final Place place;
    private final Counter committedRows;
    private final Counter committedBytes;
    private final Counter retries;
    private final Counter rejects;
    private final DistributionSummary batchRows;
    private final DistributionSummary batchBytes;
    private final Timer commits;

    Table(Place place) {
      this.place = place;
      committedRows = counter("fbcp.rows", "Rows committed");
      committedBytes = counter("fbcp.bytes", "Bytes of the rows committed");
      retries = counter("fbcp.retries", "Tries that followed a fault");
      rejects = counter("fbcp.rejects", "Rows that did not fit the table");
      batchRows = summary("fbcp.batch.rows", "Rows in each batch sent");
      batchBytes = summary("fbcp.batch.bytes", "Bytes in each batch sent");
      commits =
          Timer.builder("fbcp.commit")
              .description("Time taken by each commit")
              .tags(place.tags)
              .register(place.registry);
    }

    private Counter counter(String name, String meaning) {
      return Counter.builder(name).description(meaning).tags(place.tags).register(place.registry);
    }

    private DistributionSummary summary(String name, String meaning) {
      return DistributionSummary.builder(name)
          .description(meaning)
          .tags(place.tags)
          .register(place.registry);
    }

    @Override
    public void sent(long rows, long bytes) {
      batchRows.record((double) rows);
      batchBytes.record((double) bytes);
    }

    @Override
    public void committed(long rows, long bytes, Duration time) {
      committedRows.increment((double) rows);
      committedBytes.increment((double) bytes);
      commits.record(time);
    }

    @Override
    public void retried() {
      retries.increment();
    }

    @Override
    public void rejected() {
      rejects.increment();
    }

    @Override
    public void ended(LoadResult load) {
      Timer.builder("fbcp.load")
          .description("Time taken by each load")
          .tags(place.tags.and("status", load.status().name().toLowerCase(Locale.ROOT)))
          .register(place.registry)
          .record(load.elapsed());
    }

    @Override
    public Handle watch(Backlog backlog) {
      Gauges gauges;
      synchronized (WATCHED) {
        gauges = WATCHED.computeIfAbsent(place, absent -> register());
        gauges.backlogs.add(backlog);
      }
      AtomicBoolean open = new AtomicBoolean(true);
      return () -> {
        synchronized (WATCHED) {
          if (open.getAndSet(false)
              && gauges.backlogs.remove(backlog)
              && gauges.backlogs.isEmpty()) {
            WATCHED.remove(place);
            gauges.meters.forEach(place.registry::remove);
          }
        }
      };
    }

    private Gauges register() {
      Collection<Backlog> backlogs = new CopyOnWriteArrayList<>();
      Gauge bytes =
          Gauge.builder(
                  "fbcp.buffered.bytes", () -> backlogs.stream().mapToLong(Backlog::bytes).sum())
              .description("Bytes of the rows taken and not yet committed")
              .tags(place.tags)
              .register(place.registry);
      Gauge age =
          TimeGauge.builder(
                  "fbcp.uncommitted.age",
                  () -> backlogs.stream().mapToLong(each -> each.age().toNanos()).max().orElse(0),
                  TimeUnit.NANOSECONDS)
              .description("Age of the oldest row that is not yet committed")
              .tags(place.tags)
              .register(place.registry);
      return new Gauges(backlogs, List.of(bytes, age));
    }
  }
}
