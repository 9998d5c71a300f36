package io.github.fbcp.internal.preview;

import io.github.fbcp.Preview;
import io.github.fbcp.internal.convert.NullWords;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.infer.TypeSystem;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.mapping.Matching;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.Pass;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Works out what a load into a new Fabric table would make of a source, with no server. */
public final class Previewer {
  private final Shape shape;
  private final int wanted;
  private final List<Column> columns;
  private final List<? extends Part> parts;
  private final Notices notices = new Notices();
  private final List<List<@Nullable String>> rows = new ArrayList<>();
  private volatile @Nullable Map<String, String> dialect;
  private volatile boolean enough;

  /** A row, or why it is bad. */
  private record Seen(List<@Nullable String> values, @Nullable Failure flaw) {}

  private Previewer(
      Shape shape, List<? extends Part> parts, int wanted, Cancellation cancellation) {
    this.shape = shape;
    this.parts = parts;
    this.wanted = wanted;
    columns = shape.newColumns(List.of(), parts, false, TypeSystem.FABRIC, cancellation);
  }

  /** Takes an empty table name for a made-up one. */
  public static Preview preview(
      String table, Shape shape, List<? extends Part> parts, int rows, Cancellation cancellation) {
    if (rows < 0) {
      throw Failure.usage("the number of rows to show cannot be negative");
    }
    TableName name =
        TableName.inAnyDatabase(table.isEmpty() ? "new_table" : table).orInSchema("dbo");
    return new Previewer(shape, parts, rows, cancellation).read(name, cancellation);
  }

  private Preview read(TableName name, Cancellation cancellation) {
    Expected expected = shape.columns().expected(columns);
    try (Pass<Seen> pass = Pass.start(parts, part -> part.peek(expected), this::plan, notices);
        Cancellation.Hook ignored = cancellation.onCancel(pass::close)) {
      boolean flawed = false;
      for (Seen seen = pass.take(); seen != null; seen = pass.take()) {
        if (seen.flaw != null && !flawed) {
          flawed = true;
          notices.add(
              pass.locate(seen.flaw).getMessage() + " A load fails here without --max-errors.");
        } else if (seen.flaw == null && rows.size() < wanted) {
          rows.add(seen.values);
        }
        enough = rows.size() == wanted;
      }
    }
    return new Preview(
        parts.stream().map(Part::name).toList(),
        Objects.requireNonNullElse(dialect, Map.of()),
        columns.stream().map(c -> new Preview.Column(c.name(), c.type().toString())).toList(),
        List.copyOf(rows),
        notices.list(),
        shape.createStatement(name, columns));
  }

  /** Reads a part to its end once it has begun, to find what is skipped at the bottom. */
  private Pass.@Nullable Work<Seen> plan(Part part, PartReader reader) {
    if (reader.columns().isEmpty()) {
      return null;
    }
    dialect = Objects.requireNonNullElseGet(dialect, reader::dialect);
    List<Binding> bindings = new Matching(reader.columns(), columns, shape.columns()).bindings();
    return enough ? null : new Showing(part, bindings);
  }

  private final class Showing implements Pass.Work<Seen> {
    private final Part part;
    private final List<Binding> bindings;
    private final NullWords nullWords = new NullWords(shape.values().nullWords());

    Showing(Part part, List<Binding> bindings) {
      this.part = part;
      this.bindings = bindings;
    }

    @Override
    public BitSet wantedColumns() {
      return Binding.sources(bindings);
    }

    @Override
    public void read(RowReader reader, ObjLongConsumer<Seen> results) throws IOException {
      int left = enough ? 0 : wanted;
      boolean flawed = false;
      while (true) {
        try {
          if (!reader.next()) {
            return;
          } else if (left > 0) {
            results.accept(new Seen(values(reader), null), 0);
            left--;
          }
        } catch (Failure failure) {
          if (!failure.concernsOneRow()) {
            throw failure;
          } else if (!flawed) {
            flawed = true;
            results.accept(new Seen(List.of(), failure.atLine(reader.line())), 0);
          }
        }
      }
    }

    private List<@Nullable String> values(RowReader reader) throws IOException {
      List<@Nullable String> values = new ArrayList<>();
      Cell cell = new Cell();
      for (Binding binding : bindings) {
        if (binding.isConstant()) {
          values.add(binding.constantFor(part, Binding.LOAD_ID));
        } else {
          reader.read(binding.source(), cell);
          boolean isNull =
              cell.kind == Cell.Kind.NULL
                  || nullWords.include(cell, binding.column().type().isText());
          values.add(isNull ? null : cell.toString());
        }
      }
      return Collections.unmodifiableList(values);
    }
  }
}
