package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.copy.CopyOptions;
import io.github.fbcp.local.engine.copy.CopySource;
import io.github.fbcp.local.engine.copy.Feed;
import io.github.fbcp.local.engine.copy.ParquetFile;
import io.github.fbcp.local.engine.copy.Rejects;
import io.github.fbcp.local.engine.copy.TextFiles;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.PartWriter;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.storage.Scratch;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.SqlError;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs COPY INTO. All its files make one part, so it lands or fails whole.
 *
 * @param discards whether rows are only counted
 */
public record Copies(Binder binder, Containers containers, boolean discards) {
  /** Returns the count of new rows. */
  public long copy(Statement.CopyInto copy, String sessionDateFormat) {
    CopyOptions options = new CopyOptions(copy.options(), sessionDateFormat);
    Target target = Target.forInsert(copy.table(), binder);
    if (!binder.isOwner()) {
      throw new SqlError(4834, "You do not have permission to use the bulk load statement.");
    }
    List<Feed> feeds = feeds(copy, options, target);
    CopySource source = new CopySource(copy.urls(), options, containers, binder);
    try (Scratch scratch = new Scratch(containers.stage())) {
      Part part =
          options.format() == CopyOptions.Format.PARQUET
              ? fromParquet(target, feeds, source, scratch)
              : fromText(target, feeds, source, scratch, options);
      return target.insert(columnsOf(feeds), part);
    } catch (IOException e) {
      throw SqlError.storageFailed(e.toString());
    }
  }

  private Part fromParquet(Target target, List<Feed> feeds, CopySource source, Scratch scratch) {
    AtomicLong discarded = new AtomicLong();
    try (PartWriter writer = target.transaction().newPart(target.table())) {
      source.forEach(
          scratch,
          (url, path) -> {
            ParquetFile file = new ParquetFile(binder, url, path, feeds, discards);
            try {
              if (discards) {
                discarded.addAndGet(checkedRows(file, feeds, target));
              } else {
                writer.addAll(query(file, feeds, target));
              }
            } catch (SqlError e) {
              if (file.isToBlame(e)) {
                throw ParquetFile.invalid(e);
              }
              throw e;
            }
          });
      Part part = writer.finish(discarded.get());
      target.checkNulls(part);
      return part;
    }
  }

  private static String query(ParquetFile file, List<Feed> feeds, Target target) {
    Map<TableColumn, Bound> given = new HashMap<>();
    feeds.forEach(feed -> given.put(feed.column(), file.value(feed)));
    String values = target.selectList(column -> given.computeIfAbsent(column, target::fillerSql));
    return "SELECT " + values + " FROM " + file.from();
  }

  /** The footer's count of rows, once it has shown that their types and NULLs fit. */
  private static long checkedRows(ParquetFile file, List<Feed> feeds, Target target)
      throws IOException {
    feeds.forEach(file::value);
    for (Feed feed : feeds) {
      if (!feed.column().isNullable() && file.showsNull(feed)) {
        throw target.nullRefused(feed.column());
      }
    }
    return file.rows();
  }

  private Part fromText(
      Target target, List<Feed> feeds, CopySource source, Scratch scratch, CopyOptions options) {
    AtomicLong discarded = new AtomicLong();
    try (Rejects rejects = new Rejects(options, source, containers, scratch, binder.dialect());
        RowWriter writer = new RowWriter(target, columnsOf(feeds))) {
      TextFiles files = new TextFiles(options, target.table(), feeds, rejects, binder);
      source.forEach(
          scratch,
          discards
              ? (url, path) -> discarded.addAndGet(files.count(url, path))
              : (url, path) -> files.read(url, path, writer::add));
      return writer.finish(discarded.get());
    }
  }

  private List<Feed> feeds(Statement.CopyInto copy, CopyOptions options, Target target) {
    boolean listed = !copy.columns().isEmpty();
    List<TableColumn> columns =
        listed
            ? target.columns(copy.columns().stream().map(Statement.CopyColumn::name).toList())
            : target.table().columns();
    Inserts.checkIdentity(target, columns, options.is("IDENTITY_INSERT", "ON"), listed);
    List<Feed> feeds = new ArrayList<>();
    for (TableColumn column : columns) {
      int place = feeds.size() + 1;
      feeds.add(
          listed
              ? feed(column, copy.columns().get(place - 1), place, options.format())
              : new Feed(column, null, place, false, null));
    }
    return feeds;
  }

  private Feed feed(
      TableColumn column, Statement.CopyColumn entry, int place, CopyOptions.Format format) {
    boolean numbered = entry.field() > 0;
    if (format == CopyOptions.Format.JSONL ? numbered : entry.path() != null) {
      throw new SqlError(
          46526,
          "A %s is not supported for specified format '%s'."
              .formatted(numbered ? "field number" : "JSON path", format));
    }
    Object fallback = binder.evaluate(entry.fallback(), column.type(), Conversion.Mode.STORE);
    return new Feed(column, fallback, numbered ? entry.field() : place, !numbered, entry.path());
  }

  private static List<TableColumn> columnsOf(List<Feed> feeds) {
    return feeds.stream().map(Feed::column).toList();
  }
}
