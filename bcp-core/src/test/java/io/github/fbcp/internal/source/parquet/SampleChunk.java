package io.github.fbcp.internal.source.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;

/** The pages of one column of a {@link SampleFile}, each with its checksum. */
@SuppressWarnings("deprecation") // The interface still demands its older methods.
final class SampleChunk implements PageWriter {
  private static final ParquetMetadataConverter THRIFT = new ParquetMetadataConverter();

  private final SampleFile file;
  private final ColumnDescriptor column;
  private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
  private final ByteArrayOutputStream data = new ByteArrayOutputStream();
  private long entries;
  private long decodedBytes;

  SampleChunk(SampleFile file, ColumnDescriptor column) {
    this.file = file;
    this.column = column;
  }

  ColumnChunk writeTo(ByteArrayOutputStream out) throws IOException {
    String type = column.getPrimitiveType().getPrimitiveTypeName().name();
    ColumnMetaData metadata =
        new ColumnMetaData(
            Type.valueOf(type.replace("BINARY", "BYTE_ARRAY")),
            List.of(),
            List.of(column.getPath()),
            file.codec,
            entries,
            decodedBytes,
            dictionary.size() + data.size(),
            out.size() + dictionary.size());
    if (dictionary.size() > 0) {
      metadata.setDictionary_page_offset(out.size());
    }
    dictionary.writeTo(out);
    data.writeTo(out);
    return new ColumnChunk(0).setMeta_data(metadata);
  }

  @Override
  public void writeDictionaryPage(DictionaryPage page) throws IOException {
    var header =
        new DictionaryPageHeader(page.getDictionarySize(), THRIFT.getEncoding(page.getEncoding()));
    write(
        header(PageType.DICTIONARY_PAGE).setDictionary_page_header(header),
        BytesInput.empty(),
        page.getBytes(),
        dictionary);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    var header =
        new DataPageHeader(
            count,
            THRIFT.getEncoding(values),
            THRIFT.getEncoding(definitions),
            THRIFT.getEncoding(repetitions));
    entries += count;
    write(header(PageType.DATA_PAGE).setData_page_header(header), BytesInput.empty(), bytes, data);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    writePage(bytes, count, statistics, repetitions, definitions, values);
  }

  @Override
  public void writePage(
      BytesInput bytes,
      int count,
      int rows,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics places,
      Encoding repetitions,
      Encoding definitions,
      Encoding values)
      throws IOException {
    writePage(bytes, count, statistics, repetitions, definitions, values);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput values,
      Statistics<?> statistics)
      throws IOException {
    var header =
        new DataPageHeaderV2(
            count,
            nulls,
            rows,
            THRIFT.getEncoding(encoding),
            (int) definitions.size(),
            (int) repetitions.size());
    entries += count;
    write(
        header(PageType.DATA_PAGE_V2).setData_page_header_v2(header),
        BytesInput.concat(repetitions, definitions),
        values,
        data);
  }

  @Override
  public void writePageV2(
      int rows,
      int nulls,
      int count,
      BytesInput repetitions,
      BytesInput definitions,
      Encoding encoding,
      BytesInput values,
      Statistics<?> statistics,
      SizeStatistics sizes,
      GeospatialStatistics places)
      throws IOException {
    writePageV2(rows, nulls, count, repetitions, definitions, encoding, values, statistics);
  }

  private static PageHeader header(PageType type) {
    return new PageHeader(type, 0, 0);
  }

  private void write(
      PageHeader header, BytesInput levels, BytesInput body, ByteArrayOutputStream to)
      throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    levels.writeAllTo(stored);
    stored.write(file.compression.apply(body.toByteArray()));
    CRC32 checksum = new CRC32();
    checksum.update(stored.toByteArray());
    header
        .setUncompressed_page_size((int) (levels.size() + body.size()))
        .setCompressed_page_size(stored.size())
        .setCrc((int) checksum.getValue());
    decodedBytes += header.uncompressed_page_size;
    file.editHeader.accept(header);
    Util.writePageHeader(header, to);
    stored.writeTo(to);
  }

  @Override
  public long getMemSize() {
    return data.size();
  }

  @Override
  public long allocatedSize() {
    return data.size();
  }

  @Override
  public String memUsageString(String prefix) {
    return prefix;
  }
}
