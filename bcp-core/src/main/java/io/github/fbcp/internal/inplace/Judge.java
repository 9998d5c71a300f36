package io.github.fbcp.internal.inplace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.fbcp.DateOrder;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.convert.Converter;
import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.RawForm;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Asks our own converters about the rows that the server's checks doubt. It sees no other row, so
 * it rejects a value only if no way of reading the column could take it.
 */
final class Judge {
  private final Shape shape;
  private final ValueOptions options;
  private final String files;
  private final List<Input> ofFolders;
  private final RawForm form;

  /** Takes what to call the files, since a row in a table does not say which it came from. */
  Judge(Shape shape, ValueOptions options, String files) {
    this.shape = shape;
    this.options = options;
    this.files = files;
    boolean named = shape.columns().get(0).named();
    ofFolders =
        shape.inputs().stream().filter(input -> named && !input.folderColumn().isEmpty()).toList();
    List<String> names = new ArrayList<>(shape.columns().stream().map(SourceColumn::name).toList());
    ofFolders.forEach(input -> names.add(input.folderColumn()));
    RawForm headed = RawForm.csv(names);
    form = named ? headed : new RawForm(headed.extension(), new byte[0], headed.terminator());
  }

  /** Declines unless the row is surely bad. */
  Reject reject(Sieve.Doubt doubt) {
    List<Failure> flaws =
        doubt.inputs().stream().mapToObj(i -> flaw(shape.inputs().get(i), doubt)).toList();
    List<@Nullable String> values = new ArrayList<>(doubt.fields());
    ofFolders.forEach(input -> values.add(input.constant()));
    return new Reject(flaws.get(0).in(files), RawForm.csvRow(values), form);
  }

  private Failure flaw(Input input, Sieve.Doubt doubt) {
    Column column = input.column();
    String value = input.isConstant() ? input.constant() : doubt.fields().get(input.field());
    if (input.isConstant() || shape.form() instanceof ParquetForm) {
      throw new Declined("column " + column.name() + " gets a value that the server could change");
    }
    Failure flaw = null;
    for (DateOrder order : DateOrder.values()) {
      for (DecimalMark mark : DecimalMark.values()) {
        Converter converter =
            Converter.of(
                column,
                options.rules(column.name(), proof -> order, proof -> mark, shape.pointMayGroup()),
                loss -> {});
        // In quotes or not: the server does not say.
        refusal(converter, value, true, column);
        flaw = Objects.requireNonNullElse(flaw, refusal(converter, value, false, column));
      }
    }
    return requireNonNull(value == null ? flaw : requireNonNull(flaw).withValue(value))
        .inColumn(column.name());
  }

  private static Failure refusal(
      Converter converter, @Nullable String value, boolean quoted, Column column) {
    Cell cell = new Cell();
    if (value == null) {
      cell.setNull();
    } else {
      byte[] bytes = value.getBytes(UTF_8);
      cell.setText(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length, quoted);
    }
    try {
      converter.convert(cell, new RowBuffer(new byte[64]));
    } catch (Failure failure) {
      // A wide column may have cut or changed the text, and then the row could not be kept whole.
      if (failure.concernsOneRow() && cell.length() < SqlType.MAX_BYTES - 4) {
        return failure;
      }
    }
    throw new Declined(
        "column "
            + column.name()
            + " gets "
            + Wording.quote(String.valueOf(value))
            + ", which the server could read otherwise");
  }
}
