package io.github.fbcp.local.engine.store;

import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Turns a table's definition into bytes and back. A change here is a new format version. */
final class TableCodec {
  private TableCodec() {}

  static byte[] encode(Table table) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (DataOutputStream out = new DataOutputStream(bytes)) {
      out.writeLong(table.id());
      out.writeUTF(table.schema());
      out.writeUTF(table.name());
      out.writeUTF(table.created().toString());
      out.writeLong(table.storage());
      out.writeInt(table.columns().size());
      for (TableColumn column : table.columns()) {
        writeColumn(out, column);
      }
      out.writeInt(table.keys().size());
      for (Table.Key key : table.keys()) {
        out.writeUTF(key.name());
        out.writeBoolean(key.primary());
        out.writeBoolean(key.clustered());
        out.writeBoolean(key.enforced());
        writeIds(out, key.columns());
      }
      writeIds(out, table.clusterBy());
      for (Statistic statistic : table.statistics()) {
        writeStatistic(out, statistic);
      }
    } catch (IOException e) {
      throw SqlError.unsupported("a default or formula of more than 65,535 bytes");
    }
    return bytes.toByteArray();
  }

  static Table decode(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    long id = in.readLong();
    String schema = in.readUTF();
    String name = in.readUTF();
    LocalDateTime created = LocalDateTime.parse(in.readUTF());
    long storage = in.readLong();
    List<TableColumn> columns = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      columns.add(readColumn(in));
    }
    List<Table.Key> keys = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      keys.add(
          new Table.Key(
              in.readUTF(), in.readBoolean(), in.readBoolean(), in.readBoolean(), readIds(in)));
    }
    List<Integer> clusterBy = readIds(in);
    List<Statistic> statistics = new ArrayList<>();
    while (in.available() > 0) {
      statistics.add(readStatistic(in));
    }
    return new Table(id, schema, name, created, storage, columns, keys, clusterBy, statistics);
  }

  private static void writeStatistic(DataOutputStream out, Statistic statistic) throws IOException {
    out.writeInt(statistic.steps().size());
    for (Statistic.Step step : statistic.steps()) {
      out.writeUTF(step.key());
      out.writeLong(step.rangeRows());
      out.writeLong(step.equalRows());
      out.writeLong(step.rangeValues());
    }
    out.writeInt(statistic.id());
    out.writeUTF(statistic.name());
    out.writeInt(statistic.column());
    out.writeUTF(Objects.toString(statistic.updated(), ""));
    out.writeLong(statistic.bytes());
  }

  private static Statistic readStatistic(DataInputStream in) throws IOException {
    List<Statistic.Step> steps = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      steps.add(new Statistic.Step(in.readUTF(), in.readLong(), in.readLong(), in.readLong()));
    }
    int id = in.readInt();
    String name = in.readUTF();
    int column = in.readInt();
    String updated = in.readUTF();
    return new Statistic(
        id,
        name,
        column,
        updated.isEmpty() ? null : LocalDateTime.parse(updated),
        in.readLong(),
        steps);
  }

  private static void writeColumn(DataOutputStream out, TableColumn column) throws IOException {
    SqlType type = column.type();
    out.writeUTF(type.kind().sqlName());
    out.writeInt(type.length());
    out.writeInt(type.precision());
    out.writeInt(type.scale());
    out.writeUTF(type.kind().isText() ? type.textCollation().sqlName() : "");
    out.writeUTF(column.name());
    out.writeBoolean(column.isNullable());
    out.writeBoolean(column.isIdentity());
    out.writeBoolean(column.isComputed());
    out.writeUTF(Objects.requireNonNullElse(column.expression(), ""));
    out.writeInt(column.id());
    out.writeLong(column.seed());
    out.writeLong(column.increment());
  }

  private static TableColumn readColumn(DataInputStream in) throws IOException {
    Kind kind = Kind.valueOf(in.readUTF().toUpperCase(Locale.ROOT));
    SqlType type =
        new SqlType(
            kind,
            in.readInt(),
            in.readInt(),
            in.readInt(),
            Collation.named(in.readUTF()).orElse(null));
    Column column =
        new Column(in.readUTF(), type, in.readBoolean(), in.readBoolean(), in.readBoolean());
    String expression = in.readUTF();
    return new TableColumn(
        in.readInt(),
        column,
        expression.isEmpty() ? null : expression,
        in.readLong(),
        in.readLong());
  }

  private static void writeIds(DataOutputStream out, List<Integer> ids) throws IOException {
    out.writeInt(ids.size());
    for (int id : ids) {
      out.writeInt(id);
    }
  }

  private static List<Integer> readIds(DataInputStream in) throws IOException {
    List<Integer> ids = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      ids.add(in.readInt());
    }
    return ids;
  }
}
