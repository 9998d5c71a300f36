package io.github.fbcp.local.engine.copy;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A Parquet file as DuckDB reads it, and which of its columns feeds which of a table's. */
public final class ParquetFile {
  private static final SqlType TEXT = CopyValues.TEXT;

  private final Binder binder;
  private final String url;
  private final String path;
  private final String scratchName;
  private final List<ParquetField> fields = new ArrayList<>();

  /** Takes whether only the footer will be read. */
  public ParquetFile(Binder binder, String url, Path file, List<Feed> feeds, boolean footerOnly)
      throws IOException {
    this.binder = binder;
    this.url = url;
    this.path = Encoding.path(file);
    this.scratchName = file.toString();
    refuseDamaged(file, footerOnly);
    readSchema();
    if (binder.dialect().has(Quirk.COPY_REFUSES_EXTRA_PARQUET_COLUMNS)
        && feeds.stream().flatMap(feed -> fieldOf(feed).stream()).distinct().count()
            < fields.size()) {
      throw new SqlError(15813, "The data file '" + url + "' has columns that are not loaded.");
    }
  }

  private void refuseDamaged(Path file, boolean footerOnly) throws IOException {
    String footer =
        "FROM parquet_schema(%1$s); SELECT sum(stats_null_count) FROM parquet_metadata(%1$s); FROM parquet_file_metadata(%1$s);";
    String pages =
        "SELECT max(hash(COLUMNS(*))) FROM read_parquet(%1$s, hive_partitioning = false)";
    try {
      Duck.tryApart(file, (footerOnly ? footer : footer + pages).formatted(path));
    } catch (SqlError e) {
      if (e.message().contains("Out of Memory Error")) {
        throw e;
      }
      throw invalid(e);
    }
  }

  /** Whether an error came of reading damaged pages or statistics, and not of storing the rows. */
  public boolean isToBlame(SqlError error) {
    String message = error.message();
    boolean outOfRoom = message.contains("IO Error") || message.contains("Out of Memory Error");
    return error.isStorageFailure() && (!outOfRoom || message.contains(scratchName));
  }

  /** DuckDB's own words name a scratch file and its internals, so they are left out. */
  public static IOException invalid(SqlError cause) {
    return new IOException("It is not a valid Parquet file.", cause);
  }

  /** The file as an entry of a FROM clause. */
  public String from() {
    return "read_parquet(%s, hive_partitioning = false) AS file(%s)"
        .formatted(path, fields.stream().map(ParquetField::alias).collect(joining(", ")));
  }

  /** A column's value in each row. Without a match in the file it is NULL, and nothing says so. */
  public Bound value(Feed feed) {
    SqlType type = feed.column().type();
    String sql =
        fieldOf(feed)
            .map(field -> new ParquetValues(binder, url, field, feed.column()).sql())
            .orElse("NULL");
    String filled =
        feed.fallback() == null
            ? sql
            : "coalesce(" + sql + ", " + Encoding.literal(feed.fallback(), type) + ")";
    return Bound.of(Encoding.cast(filled, type), type, true);
  }

  /** The count of rows that the footer gives. */
  public long rows() throws IOException {
    long rows = number("SELECT num_rows FROM parquet_file_metadata(" + path + ")");
    if (rows < 0) {
      throw new IOException("Its footer counts " + rows + " rows.");
    }
    return rows;
  }

  /** Whether the footer shows that a column would get a NULL. */
  public boolean showsNull(Feed feed) throws IOException {
    if (feed.fallback() != null) {
      return false;
    }
    Optional<ParquetField> field = fieldOf(feed);
    return (field.isPresent() ? nulls(field.get()) : rows()) > 0;
  }

  private long nulls(ParquetField field) {
    return number(
        "SELECT CAST(sum(stats_null_count) AS BIGINT) FROM parquet_metadata(%s) WHERE path_in_schema = %s"
            .formatted(path, Encoding.literal(field.name(), TEXT)));
  }

  private long number(String query) {
    return binder.duck().value(query, SqlType.BIGINT) instanceof Long value ? value : 0;
  }

  private Optional<ParquetField> fieldOf(Feed feed) {
    if (!feed.byName() && binder.dialect().has(Quirk.COPY_PARQUET_BY_POSITION)) {
      return fields.stream().skip(feed.field() - 1L).findFirst();
    }
    return fields.stream().filter(field -> field.name().equals(feed.column().name())).findFirst();
  }

  private void readSchema() throws IOException {
    List<Object[]> nodes = new ArrayList<>();
    try {
      binder
          .duck()
          .query(
              """
              SELECT name,
                CASE WHEN type IS NULL OR repetition_type = 'REPEATED' THEN 'GROUP' ELSE type END,
                concat(converted_type, ' ', logical_type), concat(duckdb_type, ''),
                CAST(coalesce(num_children, 0) AS BIGINT)
              FROM parquet_schema(%s)"""
                  .formatted(path),
              List.of(TEXT, TEXT, TEXT, TEXT, SqlType.BIGINT),
              nodes::add);
    } catch (SqlError e) {
      throw invalid(e);
    }
    // The nodes are a tree in preorder, under a root.
    long descendants = 0;
    for (Object[] node : nodes.subList(1, nodes.size())) {
      if (descendants == 0) {
        fields.add(
            new ParquetField(
                (String) node[0],
                "f" + fields.size(),
                (String) node[1],
                (String) node[2],
                (String) node[3]));
      } else {
        descendants--;
      }
      descendants += (Long) node[4];
    }
  }
}
