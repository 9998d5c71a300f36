package io.github.fbcp.spark;

import io.github.fbcp.Warehouse;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.SupportsTruncate;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.internal.connector.SupportsStreamingUpdateAsAppend;
import org.apache.spark.sql.types.StructType;

/**
 * The target as Spark's planner sees it. It shows no columns and accepts any, so that Spark neither
 * reorders nor casts them.
 */
final class FbcpTable implements SupportsWrite {
  private final Options options;
  private final String name;

  /** Outlasts a stream's epochs, and so do its credential's tokens. */
  private final Warehouse warehouse;

  FbcpTable(Options options, Map<String, String> environment) {
    this.options = options;
    name = options.table();
    warehouse = WarehouseOptions.warehouse(options, environment);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 4.0 requires it.
  public StructType schema() {
    return new StructType();
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(
        TableCapability.BATCH_WRITE,
        TableCapability.STREAMING_WRITE,
        TableCapability.TRUNCATE,
        TableCapability.ACCEPT_ANY_SCHEMA);
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    return options.merges() ? new Merging(info) : new Builder(info);
  }

  @Override
  public String toString() {
    return "fbcp " + name;
  }

  private class Builder implements SupportsTruncate {
    private final LogicalWriteInfo info;
    private boolean overwrites;

    Builder(LogicalWriteInfo info) {
      this.info = info;
    }

    @Override
    public WriteBuilder truncate() {
      overwrites = true;
      return this;
    }

    @Override
    public Write build() {
      return Failures.translating(() -> new FbcpWrite(warehouse, options, info, overwrites));
    }
  }

  /** Only a merge can take a stream's output mode "update": appending would keep stale rows. */
  private final class Merging extends Builder implements SupportsStreamingUpdateAsAppend {
    Merging(LogicalWriteInfo info) {
      super(info);
    }
  }
}
