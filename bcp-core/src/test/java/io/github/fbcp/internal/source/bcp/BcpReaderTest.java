package io.github.fbcp.internal.source.bcp;

import static io.github.fbcp.internal.layout.TestStyles.plainStyle;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.CodePages;
import io.github.fbcp.internal.layout.Description;
import io.github.fbcp.internal.layout.GivenLayout;
import io.github.fbcp.internal.layout.Style;
import io.github.fbcp.internal.layout.Style.Form;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.source.Expected;
import io.github.fbcp.internal.source.PartReader;
import io.github.fbcp.internal.source.RowReader;
import io.github.fbcp.internal.source.Split;
import io.github.fbcp.internal.type.BufferPool;
import io.github.fbcp.internal.type.Column;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BcpReaderTest {
  private static final BufferPool SMALL_BLOCKS = new BufferPool(256);
  private static final Style CHARACTER = plainStyle(Form.CHARACTER);
  private static final Style NATIVE = plainStyle(Form.NATIVE);

  private static List<Column> columns(String definitions) {
    return new Description(Path.of("t.sql"), "CREATE TABLE t (" + definitions + ")")
        .script()
        .tables()
        .get(0)
        .columns();
  }

  private static List<Column> texts(int count) {
    return columns(
        IntStream.range(0, count).mapToObj(i -> "c" + i + " varchar(max)").collect(joining(",")));
  }

  /**
   * Returns each row's values joined by middle dots, and checks that the raw rows make up the file.
   */
  private static List<String> read(byte[] file, Style style, List<Column> columns)
      throws IOException {
    BcpOptions options =
        new BcpOptions(
            style, new GivenLayout(null, columns, null), false, 1, Long.MAX_VALUE, true, true);
    List<String> rows = new ArrayList<>();
    ByteArrayOutputStream raw = new ByteArrayOutputStream();
    Cell cell = new Cell();
    try (PartReader reader =
        new BcpReader(
            new ByteArrayInputStream(file),
            () -> 0,
            null,
            options,
            Expected.NOTHING,
            SMALL_BLOCKS)) {
      raw.writeBytes(reader.rawForm().header());
      for (Split split; (split = reader.nextSplit()) != null; ) {
        try (RowReader cursor = split.open(new BitSet())) {
          while (cursor.next()) {
            StringJoiner row = new StringJoiner("·");
            for (int i = 0; i < columns.size(); i++) {
              cursor.read(i, cell);
              row.add(cell.toString());
            }
            rows.add(row.toString());
            raw.writeBytes(cursor.raw());
          }
        }
      }
    }
    assertThat(raw.toByteArray()).isEqualTo(Arrays.copyOf(file, raw.size()));
    return rows;
  }

  private static List<String> read(String file, int fields) throws IOException {
    return read(file.getBytes(UTF_8), CHARACTER, texts(fields));
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits.replace(" ", ""));
  }

  /** The alphabets hold characters whose bytes include those of the terminators. */
  @ParameterizedTest
  @CsvSource({
    "UTF-8, abcé東ü",
    "UTF-16LE, abc\u0909\u0A00\u7C00\u0100\u0D0A",
    "windows-1252, abc€ü",
    "windows-932, abcポ表鋼"
  })
  void findsFieldsAsIndexOfDoesInTheDecodedText(String encoding, String letters)
      throws IOException {
    Random random = new Random(encoding.hashCode());
    Charset charset = Charset.forName(encoding);
    List<String> terminators = List.of("\t", "|", "+|", "||", "\r\n", "&|\r\n", "\0|");
    for (int round = 0; round < 300; round++) {
      int width = 1 + random.nextInt(5);
      String between = terminators.get(random.nextInt(terminators.size()));
      String after = terminators.get(random.nextInt(terminators.size()));
      List<String> pieces = new ArrayList<>(List.of(letters.split("")));
      pieces.addAll(
          List.of(between, after, "\0", "\n", "\"", "+", "x".repeat(random.nextInt(300))));
      String text =
          "a"
              + random
                  .ints(random.nextInt(400), 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(joining());
      List<String> expected = new ArrayList<>();
      int whole = plainRows(text, width, between, after, expected);
      Style style =
          charset.equals(UTF_16LE)
              ? new Style(Form.WIDE, between, after, CodePages.DEFAULT)
              : new Style(Form.CHARACTER, between, after, encoding);

      assertThat(read(text.substring(0, whole).getBytes(charset), style, texts(width)))
          .isEqualTo(expected);
    }
  }

  /** Returns where the last whole row ends. */
  private static int plainRows(
      String text, int width, String between, String after, List<String> rows) {
    for (int start = 0; ; ) {
      StringJoiner row = new StringJoiner("·");
      int at = start;
      for (int i = 0; i < width; i++) {
        String terminator = i < width - 1 ? between : after;
        int end = text.indexOf(terminator, at);
        if (end < 0) {
          return start;
        }
        row.add(end == at ? "NULL" : text.substring(at, end).replaceFirst("^\0\\z", ""));
        at = end + terminator.length();
      }
      rows.add(row.toString());
      start = at;
    }
  }

  @Test
  void theDefaultTerminatorIsTheFilesOwnLineEnding() throws IOException {
    assertThat(read("1\ta\r\n2\tb\r\n", 2)).containsExactly("1·a", "2·b");
    assertThat(read("1\ta\nb\r\n2\tc\nd\r\n", 2)).containsExactly("1·a\nb", "2·c\nd");
    assertThat(read("1\ta\r\n2\tb\n3\tc\n", 2)).containsExactly("1·a\r", "2·b", "3·c");
    assertThat(read("a\r\nb\t1\nc\r\nd\t2\n", 2)).containsExactly("a\r\nb·1", "c\r\nd·2");
    assertThat(read("a\r\n\r\nb\r\n", 1)).containsExactly("a", "NULL", "b");
    assertThatThrownBy(() -> read("1\ta\r\n2\tb\n3\tc\r\n4\td\r\n", 2))
        .hasMessageContaining("both CR LF and LF");
  }

  @Test
  void whatEditorsLeaveAtEitherEndIsNoData() throws IOException {
    assertThat(read("\uFEFF1\ta\r\n\r\n\u001A", 2)).containsExactly("1·a");
    assertThat(read("1\ta\n2\tb", 2)).containsExactly("1·a", "2·b");
    assertThat(read("", 2)).isEmpty();
    assertThatThrownBy(() -> read("\uFEFF1\ta\n".getBytes(UTF_16LE), CHARACTER, texts(2)))
        .hasMessageContaining("UTF-16LE");
  }

  @Test
  void aCutCharacterFileIsRefused() {
    Style custom = new Style(Form.CHARACTER, null, "&|", CodePages.DEFAULT);

    assertThatThrownBy(() -> read("1\ta\n2", 2))
        .hasMessageContaining("ield 1 of row 2, at byte 4, is cut short");
    assertThatThrownBy(() -> read("1\ta\r\n2\tb\r", 2)).hasMessageContaining("cut short");
    assertThatThrownBy(() -> read("1\ta&|2\tb".getBytes(UTF_8), custom, texts(2)))
        .hasMessageContaining("cut short");
    assertThatThrownBy(() -> read(new byte[17 << 20], CHARACTER, texts(2)))
        .hasMessageContaining("no terminator within the limit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      int;             04 0100;                   is cut short
      int;             03 010000;                 3 bytes, but its type takes 4
      varchar(9);      00F0 61;                   61440 bytes, but the limit is
      nvarchar(9);     0100 61;                   an even number
      varbinary(max);  FFFFFFFFFFFFFF7F;          9223372036854775807 bytes
      varbinary(max);  FDFFFFFFFFFFFFFF;          18446744073709551613 bytes
      xml;             FEFFFFFFFFFFFFFF FEFFFFFF; 4294967294 bytes
      bit;             01 02;                     not a valid SQLBIT
      datetime;        08 00000000 00828B01;      not a valid SQLDATETIME
      date;            03 FFFFFF;                 not a valid SQLDATE
      decimal;         13 270001 00000000000000000000000000000000; not a valid SQLDECIMAL
      """)
  void aNativeFaultGetsItsRowFieldAndByte(String type, String bytes, String problem) {
    List<Column> columns = columns("id tinyint NOT NULL, v " + type);
    int prefix = NATIVE.layout(columns).fields().get(1).prefix();
    byte[] file = hex(("01" + "FF".repeat(prefix)).repeat(500) + "01" + bytes);

    assertThatThrownBy(() -> read(file, NATIVE, columns))
        .isInstanceOf(Failure.class)
        .hasMessageContainingAll(
            "field 2 of row 501, at byte " + (500 * (1 + prefix) + 1), problem);
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void damagedFilesGiveRowsOrAClearFailure(Form form) throws IOException {
    List<Column> columns =
        columns("a int, b nvarchar(9), c xml, d datetimeoffset, e decimal(9,2), f varchar(9)");
    byte[] good =
        form.isNative()
            ? hex(
                ("04 07000000 0200 E900 FEFFFFFFFFFFFFFF 02000000 7800 00000000 0A 0000000000 E43A0B 88FF 13 090201"
                        + "01".repeat(16)
                        + "0200 4E4E")
                    .repeat(9))
            : "7\té\t<x/>\t\t1.5\t\0\r\n".repeat(9).getBytes(form == Form.WIDE ? UTF_16LE : UTF_8);
    assertThat(read(good, plainStyle(form), columns)).hasSize(9);
    Random random = new Random(form.name().hashCode());
    int refused = 0;
    for (int round = 0; round < 1000; round++) {
      byte[] damaged = Arrays.copyOf(good, good.length - (round % 2) * random.nextInt(good.length));
      random.ints(3, 0, damaged.length).forEach(at -> damaged[at] = (byte) random.nextInt());
      try {
        read(damaged, plainStyle(form), columns);
      } catch (Failure failure) {
        assertThat(failure.code()).isIn(ErrorCode.SOURCE_MALFORMED, ErrorCode.BAD_VALUE);
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 999);
  }
}
