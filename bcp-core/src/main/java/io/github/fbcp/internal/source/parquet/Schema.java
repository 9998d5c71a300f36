package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.SourceColumn;
import io.github.fbcp.internal.type.SqlType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.VariantLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** A file's columns, and how each is put together from leaves. */
final class Schema {
  private static final int DEEPEST = 100;
  private static final SqlType JSON = SqlType.sized(SqlType.Kind.NVARCHAR, SqlType.UNKNOWN);

  private final SparkCalendar calendar;
  private final List<SourceColumn> columns = new ArrayList<>();
  private final List<Shape> shapes = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();

  private Schema(MessageType message, SparkCalendar calendar) {
    this.calendar = calendar;
    for (Type field : message.getFields()) {
      Shape shape = field(field, 0, 0);
      shapes.add(shape);
      SqlType type = shape instanceof Leaf leaf ? leaf.type().sqlType() : JSON;
      columns.add(new SourceColumn(field.getName(), true, type));
    }
  }

  static Schema of(FileMetaData metadata) {
    List<SchemaElement> elements = metadata.schema;
    if (endOfField(elements, 0, 0) != elements.size()) {
      throw Refusals.corrupt("its schema has fields that belong to no column");
    } else if (elements.get(0).num_children > Limits.COLUMNS) {
      throw Limits.tooManyColumns();
    } else if (elements.size() == 1) {
      throw Refusals.unsupported("a Parquet file with no columns");
    }
    return new Schema(message(elements), SparkCalendar.of(metadata));
  }

  List<SourceColumn> columns() {
    return columns;
  }

  Shape shape(int column) {
    return shapes.get(column);
  }

  List<Leaf> leaves() {
    return leaves;
  }

  /** Walks the flattened tree before parquet-hadoop does, which would go to any depth. */
  private static int endOfField(List<SchemaElement> elements, int start, int depth) {
    if (start >= elements.size()) {
      throw Refusals.corrupt("its schema lacks fields");
    } else if (depth > DEEPEST) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED, "a column is nested deeper than the limit of 100 levels");
    }
    int end = start + 1;
    for (int child = 0; child < elements.get(start).num_children; child++) {
      end = endOfField(elements, end, depth + 1);
    }
    return end;
  }

  private static MessageType message(List<SchemaElement> elements) {
    for (SchemaElement element : elements) {
      // Where the two differ, the library would log a warning and take the older, vaguer one.
      // Intervals have only the older one, and UNKNOWN in place of the newer.
      LogicalType logical = element.logicalType;
      if (logical != null && logical.isSet() && !logical.isSetUNKNOWN()) {
        element.unsetConverted_type();
      }
    }
    try {
      return new ParquetMetadataConverter()
          .fromParquetMetadata(new FileMetaData(1, elements, 0, List.of()))
          .getFileMetaData()
          .getSchema();
    } catch (IOException | RuntimeException e) {
      throw Refusals.corrupt("its schema is not valid (" + e.getMessage() + ")", e);
    }
  }

  /** Takes the levels of the field's parent. */
  private Shape field(Type field, int definition, int repetition) {
    if (field.isRepetition(Repetition.REPEATED)) {
      Shape item = content(field, definition + 1, repetition + 1);
      return new Shape.Items(definition, item.leaves(), repetition + 1, item, false);
    }
    return content(
        field, definition + (field.isRepetition(Repetition.OPTIONAL) ? 1 : 0), repetition);
  }

  /** One occurrence of the field, at its own levels. */
  private Shape content(Type field, int definition, int repetition) {
    if (field.isPrimitive()) {
      LeafType type = new LeafType(field.asPrimitiveType(), calendar);
      Leaf leaf = new Leaf(leaves.size(), definition, repetition, type);
      leaves.add(leaf);
      return leaf;
    }
    GroupType group = field.asGroupType();
    LogicalTypeAnnotation logical = group.getLogicalTypeAnnotation();
    if (group.getFieldCount() == 1 && group.getType(0).isRepetition(Repetition.REPEATED)) {
      if (logical instanceof ListLogicalTypeAnnotation) {
        return list(group, definition, repetition);
      } else if (logical instanceof MapLogicalTypeAnnotation
          || logical instanceof MapKeyValueTypeAnnotation) {
        return map(group, definition, repetition);
      }
    }
    return struct(group, definition, repetition);
  }

  /** Follows the format's rules for the lists of older writers, which lack the middle level. */
  private Shape list(GroupType list, int definition, int repetition) {
    Type repeated = list.getType(0);
    boolean wrapsItem =
        !repeated.isPrimitive()
            && repeated.asGroupType().getFieldCount() == 1
            && !repeated.asGroupType().getType(0).isRepetition(Repetition.REPEATED)
            && !repeated.getName().equals("array")
            && !repeated.getName().equals(list.getName() + "_tuple");
    Shape item =
        wrapsItem
            ? field(repeated.asGroupType().getType(0), definition + 1, repetition + 1)
            : content(repeated, definition + 1, repetition + 1);
    return new Shape.Items(definition, item.leaves(), repetition + 1, item, false);
  }

  private Shape map(GroupType map, int definition, int repetition) {
    Type entry = map.getType(0);
    if (entry.isPrimitive() || entry.asGroupType().getFieldCount() != 2) {
      // A map may have no values, and is then a list of its keys.
      return list(map, definition, repetition);
    }
    Shape item = struct(entry.asGroupType(), definition + 1, repetition + 1);
    return new Shape.Items(definition, item.leaves(), repetition + 1, item, true);
  }

  private Shape struct(GroupType group, int definition, int repetition) {
    int firstLeaf = leaves.size();
    List<String> names = new ArrayList<>();
    List<Shape> members = new ArrayList<>();
    for (Type member : group.getFields()) {
      names.add(member.getName());
      members.add(field(member, definition, repetition));
    }
    List<Leaf> own = List.copyOf(leaves.subList(firstLeaf, leaves.size()));
    if (group.getLogicalTypeAnnotation() instanceof VariantLogicalTypeAnnotation) {
      return new Shape.Unreadable(definition, own, "Parquet's VARIANT type");
    } else if (members.isEmpty()) {
      return new Shape.Unreadable(definition, own, "a struct with no members");
    }
    return new Shape.Struct(definition, own, names, members);
  }
}
