package io.github.fbcp.internal.source.file;

import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.FileLayout;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.source.bcp.BcpOptions;
import io.github.fbcp.internal.source.delimited.TextOptions;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.NamedSettings;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What decides which rows a file's bytes are, for the ledger's fingerprint. */
final class ReadingSettings {
  private final NamedSettings byName = new NamedSettings();

  private ReadingSettings() {}

  static String digest(FileOptions options, Partitions partitions) {
    ReadingSettings settings = new ReadingSettings();
    settings.add("format", options.format(), null);
    settings.addText(options.text());
    settings.addBcp(options.bcp());
    settings.addPartitions(partitions);
    return settings.byName.digest();
  }

  private void add(String name, @Nullable Object value, @Nullable Object usual) {
    byName.add(name, value, usual);
  }

  private void addText(TextOptions text) {
    add("delimiter", text.delimiter(), null);
    add("quote", text.quote(), "\"");
    add("row-terminator", text.rowTerminator(), null);
    add("header", text.header(), true);
    add("skip-rows", text.skipLines(), 0L);
    add("skip-footer", text.skipFooter(), 0);
    add("keep-blank-rows", text.keepBlankRows(), false);
    add("encoding", text.encoding(), null);
  }

  private void addBcp(BcpOptions bcp) {
    addStyle("style", bcp.style(), Style.Form.NATIVE);
    addStyle("exported", bcp.given().exportedAs(), null);
    add("target-layout", bcp.targetLayout(), false);
    add("first-row", bcp.firstRow(), 1L);
    add("last-row", bcp.lastRow(), Long.MAX_VALUE);
    add("keep-identity", bcp.keepIdentity(), true);
    add("bcp-rules", bcp.bcpRules(), false);
    List<Column> columns = bcp.given().columns();
    for (int i = 0; i < columns.size(); i++) {
      addColumn("column." + i, columns.get(i));
    }
    FileLayout format = bcp.given().formatFile();
    for (int i = 0; format != null && i < format.fields().size(); i++) {
      addField("field." + i, format.fields().get(i));
    }
  }

  private void addStyle(String name, @Nullable Style style, Style.@Nullable Form usual) {
    add(name, style == null ? null : style.form(), usual);
    if (style != null) {
      add(name + ".field-terminator", style.fieldTerminator(), null);
      add(name + ".row-terminator", style.rowTerminator(), null);
      add(name + ".code-page", style.codePage(), CodePages.DEFAULT);
    }
  }

  private void addColumn(String name, Column column) {
    add(name, column.name(), null);
    add(name + ".type", column.type(), null);
    add(name + ".type-name", column.typeName(), null);
    add(name + ".nullable", column.nullable(), true);
    add(name + ".origin", column.origin(), Column.Origin.NONE);
    add(name + ".collation", column.collation().name(), "");
  }

  private void addField(String name, Field field) {
    add(name, field.name(), null);
    add(name + ".type", field.type(), null);
    add(name + ".nullable", field.nullable(), true);
    add(name + ".storage", field.storage(), null);
    add(name + ".prefix", field.prefix(), 0);
    add(name + ".length", field.length(), 0);
    add(name + ".terminator", field.terminator().octets(), "");
    add(name + ".terminator-follows-file", field.terminator().followsFile(), false);
    add(name + ".charset", field.charset(), null);
    add(name + ".collation", field.collation(), "");
    add(name + ".column", field.column(), 0);
  }

  private void addPartitions(Partitions partitions) {
    add("partitions-given", partitions.given(), 0);
    for (int i = 0; i < partitions.all().size(); i++) {
      Partitions.Partition partition = partitions.all().get(i);
      byte[] value = partition.value();
      add("partition." + i, partition.name(), null);
      add(
          "partition." + i + ".value",
          value == null ? null : HexFormat.of().formatHex(value),
          null);
    }
  }
}
