package io.github.fbcp.internal.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.convert.Converter;
import io.github.fbcp.internal.convert.Losses;
import io.github.fbcp.internal.convert.ValueRules;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.Pass;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.type.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A source's rows, encoded on all cores and handed over in order, while earlier ones are sent. */
public final class EncodedRows implements AutoCloseable {
  private final Encoding encoding;
  private final Survey survey;
  private final LossCounts losses = new LossCounts();
  private final Pass<Chunk> pass;
  private @Nullable Chunk next;

  public EncodedRows(Encoding encoding, Notices notices) {
    this.encoding = encoding;
    survey = new Survey(encoding.parts(), encoding.mapper(), notices);
    pass =
        Pass.start(
            encoding.parts(), part -> part.open(encoding.mapper().expected()), this::plan, notices);
  }

  /** Returns the next batch, or null if no row is left. The last batch must have been read. */
  public @Nullable Batch nextBatch(long bytes, Consumer<Chunk> sent) {
    Chunk first = peek();
    return first == null ? null : new Batch(this, first.columns(), bytes, sent);
  }

  @Nullable Chunk peek() {
    while (next == null || next.rows() == 0) {
      if (next != null) {
        next.recycle();
      }
      next = pass.take();
      if (next == null) {
        break;
      }
    }
    return next;
  }

  /** Takes that many rows of the chunk that {@link #peek} gave. */
  Chunk take(int rows) {
    Chunk chunk = requireNonNull(next);
    next = rows == chunk.rows() ? null : chunk.after(rows);
    return next == null ? chunk : chunk.head(rows);
  }

  /** How many of the source's bytes lie behind the rows taken. */
  public long progress() {
    return pass.progress();
  }

  public Map<String, Long> losses(Losses.Kind kind) {
    return losses.byColumn(kind);
  }

  @Override
  public void close() {
    survey.close();
    pass.close();
  }

  private Pass.@Nullable Work<Chunk> plan(Part part, PartReader reader) {
    if (reader.columns().isEmpty()) {
      return null;
    }
    List<Binding> bindings = encoding.mapper().bindings(reader.columns());
    List<Column> columns = bindings.stream().map(Binding::column).toList();
    List<ValueRules> rules = bindings.stream().map(binding -> rules(binding, reader)).toList();
    int[] sources = bindings.stream().mapToInt(Binding::source).toArray();
    byte[] @Nullable [] constants = new byte[bindings.size()][];
    for (int i = 0; i < constants.length; i++) {
      String constant = bindings.get(i).constantFor(part, encoding.loadId());
      constants[i] = constant == null ? null : constant.getBytes(UTF_8);
    }
    return new Pass.Work<>() {
      @Override
      public BitSet wantedColumns() {
        return Binding.sources(bindings);
      }

      @Override
      public void read(RowReader rows, ObjLongConsumer<Chunk> chunks) throws IOException {
        Converter[] converters = new Converter[columns.size()];
        Arrays.setAll(
            converters, i -> Converter.of(columns.get(i), rules.get(i), losses.of(columns.get(i))));
        new RowEncoder(columns, sources, constants, converters).encode(rows, chunks);
      }
    };
  }

  private ValueRules rules(Binding binding, PartReader reader) {
    Column column = binding.column();
    return binding.isConstant()
        ? encoding.values().rules(column.name(), proof -> proof, proof -> proof, false)
        : encoding
            .values()
            .rules(
                column.name(),
                survey.dateOrder(column),
                survey.decimalMark(column),
                reader.pointMayGroup());
  }
}
