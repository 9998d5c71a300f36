package io.github.fbcp.internal.writer;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.ColumnOptions;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.plan.Shape;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.Rowless;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The columns that a writer's rows have: a class's properties or, for maps, the table's own. */
public final class RowType {
  private final String name;
  private final List<Property> properties;

  public RowType(Class<?> type) {
    name = type.getSimpleName();
    properties = Map.class.isAssignableFrom(type) ? List.of() : new RowClass(type).properties();
  }

  boolean isMap() {
    return properties.isEmpty();
  }

  List<Property> properties() {
    return properties;
  }

  /** What a table can be made from. */
  public List<Part> declared(Shape shape) {
    boolean makesColumns = shape.table().create() || shape.columns().extra() == ExtraColumns.ADD;
    if (makesColumns && isMap()) {
      throw Failure.usage("maps have no types, so no table or column can be made for them")
          .advise("Write records or beans, or make the table first.");
    } else if (makesColumns) {
      Names ignored = new Names(shape.columns().ignored());
      properties.stream()
          .filter(property -> ignored.matches(property.name()).isEmpty())
          .forEach(RowType::loadable);
    }
    return List.of(ofProperties());
  }

  static JavaType loadable(Property property) {
    return JavaType.of(property.type())
        .orElseThrow(
            () ->
                new Failure(
                        ErrorCode.UNSUPPORTED,
                        "the property %s is of type %s, which cannot be loaded"
                            .formatted(property.name(), property.type().getTypeName()))
                    .advise("Turn it into text, a number, a date or bytes first.")
                    .use("--ignore to leave it out"));
  }

  private Rowless ofProperties() {
    return new Rowless(
        name,
        properties.stream()
            .map(
                property ->
                    new SourceColumn(
                        property.name(),
                        true,
                        JavaType.of(property.type()).map(JavaType::column).orElse(null)))
            .toList());
  }

  /** A map may have any key that the table or an option names. */
  Rowless source(Table table, ColumnOptions options) {
    if (!isMap()) {
      return ofProperties();
    }
    Expected expected = options.expected(table.columns());
    List<String> keys = new ArrayList<>(expected.names());
    expected.mapped().stream()
        .filter(key -> new Names(keys).matches(key).isEmpty())
        .forEachOrdered(keys::add);
    return new Rowless(name, keys.stream().map(SourceColumn::untyped).toList());
  }
}
