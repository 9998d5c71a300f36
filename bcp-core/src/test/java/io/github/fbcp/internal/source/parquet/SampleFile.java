package io.github.fbcp.internal.source.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/**
 * Writes what DuckDB cannot, with parquet-java's own encoders. Its file writer is not used, since
 * that needs Hadoop, whose absence the tests should prove harmless.
 */
final class SampleFile {
  @FunctionalInterface
  interface Compression {
    byte[] apply(byte[] page) throws IOException;
  }

  final ParquetProperties.Builder properties = ParquetProperties.builder();
  final Map<String, String> marks = new LinkedHashMap<>();
  CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  Compression compression = page -> page;
  Consumer<PageHeader> editHeader = header -> {};
  Consumer<FileMetaData> editFooter = footer -> {};

  private final MessageType schema;
  private final List<Group> rows = new ArrayList<>();

  SampleFile(String fields) {
    schema = MessageTypeParser.parseMessageType("message sample {" + fields + "}");
  }

  /** One optional column, such as {@code int32 x (DATE)}. */
  static SampleFile of(String field, Object... values) {
    SampleFile file = new SampleFile("optional " + field + ";");
    for (Object value : values) {
      Group row = file.row();
      if (value instanceof Integer number) {
        row.add(0, (int) number);
      } else if (value instanceof Long number) {
        row.add(0, (long) number);
      } else if (value instanceof byte[] bytes) {
        row.add(0, Binary.fromConstantByteArray(bytes));
      } else if (value != null) {
        row.add(0, (String) value);
      }
    }
    return file;
  }

  static byte[] int96(String day, long nanos) {
    int julianDay = (int) LocalDate.parse(day).toEpochDay() + 2_440_588;
    return littleEndian(12).putLong(nanos).putInt(julianDay).array();
  }

  static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }

  Group row() {
    Group row = new SimpleGroup(schema);
    rows.add(row);
    return row;
  }

  Path writeIn(Path folder) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write("PAR1".getBytes(US_ASCII));
    List<ColumnChunk> chunks = new ArrayList<>();
    for (SampleChunk chunk : encode().values()) {
      chunks.add(chunk.writeTo(out));
    }
    var metadata = new org.apache.parquet.hadoop.metadata.FileMetaData(schema, marks, "sample");
    FileMetaData footer =
        new ParquetMetadataConverter()
            .toParquetMetadata(1, new ParquetMetadata(metadata, List.of()))
            .setNum_rows(rows.size())
            .setRow_groups(List.of(new RowGroup(chunks, out.size(), rows.size())));
    editFooter.accept(footer);
    int start = out.size();
    Util.writeFileMetaData(footer, out);
    out.write(littleEndian(4).putInt(out.size() - start).array());
    out.write("PAR1".getBytes(US_ASCII));
    return Files.write(Files.createTempFile(folder, "sample", ".parquet"), out.toByteArray());
  }

  private Map<ColumnDescriptor, SampleChunk> encode() {
    Map<ColumnDescriptor, SampleChunk> chunks = new LinkedHashMap<>();
    schema.getColumns().forEach(column -> chunks.put(column, new SampleChunk(this, column)));
    ColumnWriteStore store = properties.build().newColumnWriteStore(schema, chunks::get);
    RecordConsumer records = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store);
    rows.forEach(new GroupWriter(records, schema)::write);
    records.flush();
    store.flush();
    return chunks;
  }
}
