package io.github.fbcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.meter.MicrometerMeters;
import io.github.fbcp.internal.type.TableName;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LoadMetersTest {
  @RegisterExtension
  static final TestWarehouse SERVER =
      TestWarehouse.local(Profile.SQLSERVER, LocalWarehouse.builder());

  private record Backlog(long bytes, Duration age) implements Meters.Backlog {}

  private final MeterRegistry registry = new SimpleMeterRegistry();

  @Test
  void aLoadIsCountedAsItGoesAndARetryCountsNoRowTwice(@TempDir Path folder) {
    String table = SERVER.table("n int");
    List<Double> committedSoFar = new ArrayList<>();
    List<Double> buffered = new ArrayList<>();
    SERVER.local().inject("cut@after-bulk");
    LoadResult result;
    try (Warehouse warehouse = SERVER.builder().meterRegistry(registry).build()) {
      byte[] csv = "n\n1\nbad\n2\n3\n4\n5\n".getBytes(UTF_8);
      result =
          warehouse
              .load(Source.stream(new ByteArrayInputStream(csv), "n.csv"))
              .into(table)
              .batchRows(2)
              .commitEachBatch()
              .maxErrors(1)
              .rejects(folder.resolve("rejects.csv"))
              .onProgress(
                  progress -> {
                    committedSoFar.add(count("fbcp.rows", table));
                    buffered.add(registry.get("fbcp.buffered.bytes").gauge().value());
                  })
              .run();
    }

    assertThat(committedSoFar).contains(0.0, 2.0, 4.0);
    assertThat(buffered).allMatch(bytes -> bytes > 0 && bytes < result.bytes());
    assertThat(count("fbcp.rows", table)).isEqualTo(5);
    assertThat(count("fbcp.bytes", table)).isEqualTo((double) result.bytes());
    assertThat(count("fbcp.rejects", table)).isEqualTo(1);
    assertThat(count("fbcp.retries", table)).isEqualTo(1);
    assertThat(registry.get("fbcp.batch.rows").summary().max()).isEqualTo(2);
    assertThat(registry.get("fbcp.commit").timer().count()).isBetween(3L, 4L);
    assertThat(registry.get("fbcp.load").tag("status", "committed").timer().count()).isOne();
    assertThat(registry.find("fbcp.buffered.bytes").gauge()).isNull();
  }

  @Test
  void aTablesGaugesCoverAllItsBacklogsAndGoWithTheLast() {
    TableName table = new TableName("dbo", "t");
    Meters.Handle first =
        new MicrometerMeters(registry).of(table).watch(new Backlog(10, Duration.ofSeconds(3)));
    Meters.Handle second =
        new MicrometerMeters(registry).of(table).watch(new Backlog(5, Duration.ofSeconds(1)));
    assertThat(gauges()).containsExactly(15.0, 3.0);

    first.close();
    first.close();
    assertThat(gauges()).containsExactly(5.0, 1.0);

    second.close();
    assertThat(registry.find("fbcp.uncommitted.age").meters()).isEmpty();
  }

  private List<Double> gauges() {
    return List.of(
        registry.get("fbcp.buffered.bytes").gauge().value(),
        registry.get("fbcp.uncommitted.age").timeGauge().value());
  }

  private double count(String name, String table) {
    return registry.get(name).tag("table", table).counter().count();
  }
}
