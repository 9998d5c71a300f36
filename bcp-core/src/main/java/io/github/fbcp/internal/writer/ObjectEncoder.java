package io.github.fbcp.internal.writer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.internal.batch.Encoding;
import io.github.fbcp.internal.batch.RowConverter;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.mapping.Binding;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.CellSource;
import io.github.fbcp.internal.source.JavaValues;
import io.github.fbcp.internal.source.Rowless;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.Table;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks and encodes a writer's rows, one at a time and for one thread at a time. */
final class ObjectEncoder {
  /** Each set of columns is a bulk-load message of its own in every commit. */
  private static final int MOST_FORMS = 64;

  private static final int MOST_KEYS_KEPT = 4096;
  private static final int LARGEST_KEPT_BUFFER = 1 << 20;
  private static final int UNKNOWN_KEY = -1;

  private final Encoding encoding;
  private final Rowless source;
  private final Names names;
  private final boolean dropsUnknownKeys;
  private final Property[] properties;
  private final List<Binding> bindings;
  private final RowConverter whole;

  /** The source columns that the server fills for a row that does not give them. */
  private final BitSet optional = new BitSet();

  private final BitSet absent = new BitSet();
  private final Map<BitSet, RowConverter> forms = new HashMap<>();
  private final Map<Object, Integer> keys = new HashMap<>();
  private final Cells ofMap;
  private final CellSource ofObject = this::readProperty;
  private Object object = this;
  private RowBuffer out = new RowBuffer(new byte[0]);

  /** Refuses a mapping under which no row could be written. */
  ObjectEncoder(RowType type, Table table, Shape shape, String writerName) {
    source = type.source(table, shape.columns());
    names = new Names(source.columns().stream().map(SourceColumn::name).toList());
    dropsUnknownKeys = shape.columns().extra() == ExtraColumns.IGNORE;
    properties = type.properties().toArray(Property[]::new);
    Mapper mapper = new Mapper(table, table, shape.columns(), List.of(source));
    ValueOptions values = shape.values().forTable(table.columnNames());
    encoding = new Encoding(List.of(), mapper, values, writerName, false, false);
    bindings = mapper.bindings(source.columns());
    whole = RowConverter.of(encoding, source, source, bindings);
    ofMap = newCells();
    for (Binding binding : bindings) {
      if (binding.isConstant()) {
        check(binding, List.of(""));
      } else if (type.isMap()) {
        optional.set(binding.source(), binding.column().origin() != Column.Origin.NONE);
      } else {
        checkProperty(binding, properties[binding.source()], values);
      }
    }
  }

  private void checkProperty(Binding binding, Property property, ValueOptions values) {
    List<Object> samples = RowType.loadable(property).samples();
    Column column = binding.column();
    if (samples.isEmpty()
        || column.type().isText()
        || values.datePatterns().containsKey(column.name())) {
      return;
    }
    try {
      check(binding, samples);
    } catch (Failure failure) {
      throw new Failure(
              ErrorCode.COLUMN_MISMATCH,
              "%s is of type %s, which %s cannot hold"
                  .formatted(property.name(), property.type().getSimpleName(), column.type()))
          .inColumn(column.name());
    }
  }

  /** Throws unless the column takes one of the values, or its constant. */
  private void check(Binding binding, List<Object> samples) {
    RowConverter one = RowConverter.of(encoding, source, source, List.of(binding));
    try {
      convert(one, (column, cell) -> JavaValues.set(samples.get(0), cell));
    } catch (Failure failure) {
      if (samples.size() == 1) {
        throw failure;
      }
      check(binding, samples.subList(1, samples.size()));
    }
  }

  Cells newCells() {
    return new Cells(source.columns().size());
  }

  int column(String name) {
    return names.find(name, "the call", "writer's row");
  }

  /** Leaves the row in {@link #encoded}, and returns the table's columns that it holds. */
  List<Column> encode(Object row) {
    if (row instanceof Cells cells) {
      return convert(formOf(cells), cells);
    } else if (properties.length == 0) {
      fill((Map<?, ?>) row);
      return convert(formOf(ofMap), ofMap);
    }
    object = row;
    return convert(whole, ofObject);
  }

  RowBuffer encoded() {
    return out;
  }

  private List<Column> convert(RowConverter converter, CellSource row) {
    if (out.bytes().length > LARGEST_KEPT_BUFFER) {
      out = new RowBuffer(new byte[0]);
    }
    out.cutTo(0);
    converter.convert(row, out);
    return converter.columns();
  }

  private void readProperty(int column, Cell cell) {
    properties[column].read(object, cell);
  }

  private void fill(Map<?, ?> row) {
    ofMap.clear();
    for (Map.Entry<?, ?> entry : row.entrySet()) {
      int column = columnOf(entry.getKey());
      if (column == UNKNOWN_KEY) {
        continue;
      } else if (ofMap.given().get(column)) {
        throw new Failure(
            ErrorCode.BAD_ROW, "the map has two keys for " + source.columns().get(column).name());
      }
      ofMap.setObject(column, entry.getValue());
    }
  }

  private int columnOf(Object key) {
    Integer known = keys.get(key);
    if (known != null) {
      return known;
    }
    List<Integer> found = names.matches(String.valueOf(key));
    if (found.size() > 1 || (found.isEmpty() && !dropsUnknownKeys)) {
      throw new Failure(
              ErrorCode.BAD_ROW,
              "the map's key %s matches %s"
                  .formatted(
                      Wording.quote(String.valueOf(key)),
                      found.isEmpty() ? "no column that can be written" : "several columns"))
          .use("--map, --ignore or --extra-columns");
    }
    int column = found.isEmpty() ? UNKNOWN_KEY : found.get(0);
    if (keys.size() < MOST_KEYS_KEPT) {
      keys.put(key, column);
    }
    return column;
  }

  private RowConverter formOf(Cells row) {
    absent.clear();
    absent.or(optional);
    absent.andNot(row.given());
    RowConverter form = absent.isEmpty() ? whole : forms.get(absent);
    if (form != null) {
      return form;
    }
    List<Binding> given =
        bindings.stream().filter(each -> each.isConstant() || !absent.get(each.source())).toList();
    if (given.isEmpty()) {
      throw new Failure(ErrorCode.BAD_ROW, "the row has no value");
    } else if (forms.size() == MOST_FORMS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "the rows leave out more than "
              + MOST_FORMS
              + " different sets of columns with defaults");
    }
    form = RowConverter.of(encoding, source, source, given);
    forms.put((BitSet) absent.clone(), form);
    return form;
  }
}
