package io.github.fbcp.local;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a local warehouse for JUnit 5 tests: one for the class if the field is static, and otherwise
 * one for each test. Faults are cleared after each test; tables stay.
 *
 * <pre>{@code
 * @RegisterExtension static final LocalWarehouseExtension LOCAL = new LocalWarehouseExtension();
 * }</pre>
 */
public final class LocalWarehouseExtension
    implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
  private final LocalWarehouse.Builder options;
  private @Nullable LocalWarehouse warehouse;
  private @Nullable String owningContext;

  /** A Fabric warehouse in memory. */
  public LocalWarehouseExtension() {
    this(LocalWarehouse.builder());
  }

  public LocalWarehouseExtension(LocalWarehouse.Builder options) {
    this.options = options;
  }

  public synchronized LocalWarehouse warehouse() {
    if (warehouse == null) {
      throw new IllegalStateException(
          "The warehouse is not running. Does its field have @RegisterExtension?");
    }
    return warehouse;
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    enter(context);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    enter(context);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    leave(context);
  }

  @Override
  public void afterAll(ExtensionContext context) {
    leave(context);
  }

  private synchronized void enter(ExtensionContext context) throws IOException {
    if (warehouse == null) {
      warehouse = options.start();
      owningContext = context.getUniqueId();
    }
  }

  private synchronized void leave(ExtensionContext context) {
    if (warehouse == null) {
      return;
    }
    warehouse.clearFaults();
    if (context.getUniqueId().equals(owningContext)) {
      warehouse.close();
      warehouse = null;
    }
  }
}
