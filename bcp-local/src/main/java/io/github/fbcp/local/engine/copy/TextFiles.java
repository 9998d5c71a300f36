package io.github.fbcp.local.engine.copy;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.TypeRules;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads files of CSV or JSON Lines into rows of a table's types. */
public final class TextFiles {
  private static final int MAX_VALUE_BYTES = 1 << 20;

  private final CopyOptions options;
  private final List<Feed> feeds;
  private final int tableWidth;
  private final Rejects rejects;
  private final Dialect dialect;
  private final Duck duck;
  private final TextRows.Marks marks;
  private final List<CopyValues> converters;
  private final @Nullable JsonFields json;

  public TextFiles(
      CopyOptions options, Table table, List<Feed> feeds, Rejects rejects, Binder binder) {
    this.options = options;
    this.feeds = feeds;
    this.tableWidth = table.columns().size();
    this.rejects = rejects;
    this.dialect = binder.dialect();
    this.duck = binder.duck();
    this.converters =
        feeds.stream()
            .map(feed -> new CopyValues(CopyValues.TEXT, feed.column().type(), binder.dialect()))
            .toList();
    boolean csv = options.format() == CopyOptions.Format.CSV;
    this.json = csv ? null : new JsonFields(feeds, dialect);
    this.marks =
        csv ? csvMarks(options, dialect) : new TextRows.Marks(List.of("\r\n", "\n"), "", "");
  }

  /** Hands over each row that is not rejected, with a value for each feed. */
  public void read(String url, Path file, Consumer<@Nullable Object[]> taker) throws IOException {
    @Nullable Object[] values = new Object[feeds.size()];
    scan(
        url,
        file,
        row -> {
          Rejects.Reason reason = convert(row, values);
          if (reason == null) {
            taker.accept(values);
          }
          return reason;
        });
  }

  /** Counts the rows that are well delimited, without looking at their values. */
  public long count(String url, Path file) throws IOException {
    return scan(url, file, row -> null);
  }

  private long scan(String url, Path file, Function<TextRows, Rejects.@Nullable Reason> taker)
      throws IOException {
    boolean gzip = json == null && (options.is("COMPRESSION", "Gzip") || url.endsWith(".gz"));
    boolean skipsBlanks = json != null || dialect.has(Quirk.COPY_SKIPS_BLANK_LINES);
    boolean matchesCount = options.is("MATCH_COLUMN_COUNT", "ON");
    int fieldsUsed = feeds.stream().mapToInt(Feed::field).max().orElse(0);
    long taken = 0;
    try (InputStream bytes = Files.newInputStream(file);
        InputStream text = gzip ? new StrictGzip(bytes, file) : bytes) {
      TextRows rows = new TextRows(text, options.is("ENCODING", "UTF16"), marks, fieldsUsed);
      long skipped = options.number("FIRSTROW", 1) - 1;
      while (rows.next(skipped == 0)) {
        duck.checkCancelled();
        if (skipped > 0) {
          skipped--;
        } else if (!skipsBlanks || !rows.isBlank()) {
          if (matchesCount && rows.fields() != tableWidth) {
            throw wrongCount(url, rows);
          }
          Rejects.Reason reason = rows.flaw() == null ? taker.apply(rows) : malformed(rows.flaw());
          if (reason == null) {
            taken++;
          } else {
            rejects.add(reason, url, rows);
          }
        }
      }
    }
    return taken;
  }

  private Rejects.@Nullable Reason convert(TextRows row, @Nullable Object[] values) {
    @Nullable String[] picked = json == null ? null : json.of(row.text());
    if (json != null && picked == null) {
      return malformed("The line is not one JSON object.");
    }
    for (int i = 0; i < values.length; i++) {
      Feed feed = feeds.get(i);
      String text = picked != null ? picked[i] : row.field(feed.field() - 1);
      try {
        values[i] = text == null || isNull(text, feed) ? feed.fallback() : value(text, i);
      } catch (SqlError e) {
        return new Rejects.Reason(13812, e.message(), i + 1, feed.column().name(), text);
      }
      if (values[i] == null && !feed.column().isNullable()) {
        return new Rejects.Reason(
            515, "The column does not allow nulls.", i + 1, feed.column().name(), text);
      }
    }
    return null;
  }

  private boolean isNull(String text, Feed feed) {
    return text.isEmpty()
        && (!feed.column().type().kind().hasLength()
            || (json == null && dialect.has(Quirk.COPY_QUOTED_EMPTY_IS_NULL)));
  }

  private Object value(String text, int index) {
    Object value = converters.get(index).fromText(text, options.dateFormat());
    SqlType type = feeds.get(index).column().type();
    if (type.isMax() && TypeRules.byteLength(value, type) > MAX_VALUE_BYTES) {
      throw new SqlError(
          7119, "A value of a text file holds at most " + MAX_VALUE_BYTES + " bytes.");
    }
    return value;
  }

  private SqlError wrongCount(String url, TextRows row) {
    return new SqlError(
        13812,
        "The row at byte offset %s in data file '%s' has %s fields, but the table has %s columns."
            .formatted(row.offset(), url, row.fields(), tableWidth));
  }

  private static Rejects.Reason malformed(String text) {
    return new Rejects.Reason(13812, text, 0, "", null);
  }

  private static TextRows.Marks csvMarks(CopyOptions options, Dialect dialect) {
    List<String> usualEnds =
        dialect.has(Quirk.COPY_ROWS_END_IN_CRLF) ? List.of("\r\n") : List.of("\r\n", "\n", "\r");
    return new TextRows.Marks(
        options.characters("ROWTERMINATOR").map(List::of).orElse(usualEnds),
        options.characters("FIELDTERMINATOR").orElse(","),
        options.characters("FIELDQUOTE").orElse("\""));
  }
}
