package io.github.fbcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a writer leaves when it fails to open. */
class WriterOpeningTest {
  @RegisterExtension
  static final TestWarehouse FABRIC = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());

  record Event(long id, String text) {}

  private final String table = FABRIC.newName();

  private TableWriter.Builder<Event> creating(Warehouse warehouse, String name) {
    return warehouse.writer(table, Event.class).create().name(name);
  }

  /** After this, the name makes the table anew and is then refused. */
  private void commitAndDrop(String name) {
    try (var writer = creating(FABRIC.warehouse(), name).open()) {
      writer.write(new Event(1, "a"), "1");
    }
    FABRIC.sql("DROP TABLE " + table);
  }

  /** A writer first asks for its meters between making its table and taking its name. */
  private static Warehouse beforeTheClaim(Runnable action) {
    MeterRegistry registry = new SimpleMeterRegistry();
    AtomicBoolean done = new AtomicBoolean();
    registry
        .config()
        .onMeterAdded(
            meter -> {
              if (!done.getAndSet(true)) {
                action.run();
              }
            });
    return FABRIC.builder().meterRegistry(registry).build();
  }

  @Test
  void theTableThatItMadeIsDropped() {
    commitAndDrop("n");

    assertThatThrownBy(creating(FABRIC.warehouse(), "n")::open)
        .hasMessageContaining("not the present one");
    assertThat(FABRIC.exists(table)).isFalse();
  }

  @Test
  void soAreTheColumnsThatItAddedEvenBeforeThereIsALedger() {
    record Mistyped(UUID id, String text) {}
    FABRIC.sql("DROP TABLE IF EXISTS fbcp.ledger; CREATE TABLE " + table + " (id bigint)");

    assertThatThrownBy(
            FABRIC.warehouse().writer(table, Mistyped.class).extraColumns(ExtraColumns.ADD)::open)
        .hasMessageContaining("which bigint cannot hold");
    assertThat(FABRIC.columns(table)).containsExactly("id bigint");
  }

  @Test
  void anEmptyTableStaysIfAnotherWriterHasOpenedIt() {
    commitAndDrop("n");
    AtomicReference<TableWriter<Event>> other = new AtomicReference<>();

    try (Warehouse late =
        beforeTheClaim(() -> other.set(creating(FABRIC.warehouse(), "other").open()))) {
      assertThatThrownBy(creating(late, "n")::open).hasMessageContaining("not the present one");
    }

    try (var writer = other.get()) {
      writer.write(new Event(2, "b"));
    }
    assertThat(FABRIC.rows("SELECT * FROM " + table)).containsExactly("2|b");
  }

  @Test
  void aTableThatIsDroppedMeanwhileIsRefusedAtOnce() {
    try (Warehouse late = beforeTheClaim(() -> FABRIC.sql("DROP TABLE " + table))) {
      assertThatThrownBy(creating(late, "n")::open).hasMessageContaining("altered or dropped");
    }
  }
}
