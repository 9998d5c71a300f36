package io.github.fbcp.internal.source.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The scanner and the cutter against commons-csv, with blocks so small that cuts fall anywhere. */
@Timeout(120)
class ScannerTest {
  private static final String[] DELIMITERS = {",", ",", ";", "\t", "|", "~|~", "::", "§", "→"};
  private static final String[] LINE_ENDS = {"\n", "\r\n", "\r"};

  /** The bytes of ¬, Ċ, č and ¢ differ from a comma, LF, CR and a quote only in the high bit. */
  private static final String[] PIECES = {
    "a", "word", "1234567", " ", "é", "¬", "Ċ", "č", "¢", "あ", "😀", "©", "5\" pipe", "x".repeat(70)
  };

  @Test
  void agreesWithCommonsCsvOnValuesAndLines() throws IOException {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      String delimiter = pick(random, DELIMITERS);
      String text = file(random, delimiter, LINE_ENDS);
      assertThat(Texts.read(text, Texts.options(delimiter, null, false), blockSize(random)))
          .as("seed %d", seed)
          .isEqualTo(oracle(text, delimiter));
    }
  }

  @Test
  void takesOtherRowTerminators() throws IOException {
    for (int seed = 0; seed < 150; seed++) {
      String delimiter = pick(new Random(seed * 7919L), DELIMITERS);
      String terminator = List.of("\r\n", "@@\n", "¶", "\0", delimiter + "\n").get(seed % 5);
      String usual = file(new Random(seed), delimiter, "\n");
      String text = file(new Random(seed), delimiter, terminator);
      assertThat(Texts.read(text, Texts.options(delimiter, terminator, false), 160 + seed))
          .as("seed %d", seed)
          .isEqualTo(oracle(usual, delimiter));
    }
  }

  @Test
  void keepsAQuotedCrLfWhereverTheCutFalls() {
    String text = "id,note\r\n" + "1,\"two\r\n\"\"lines\"\"\r\n\"\r\n".repeat(40);
    List<Texts.Row> rows =
        IntStream.range(0, 40)
            .mapToObj(i -> new Texts.Row(2 + 3L * i, List.of("1", "two\r\n\"lines\"\r\n")))
            .toList();
    for (int blockSize = 140; blockSize < 240; blockSize++) {
      assertThat(Texts.read(text, TextOptions.DEFAULT, blockSize)).isEqualTo(rows);
    }
  }

  @Test
  void cutsWhereTheScannerStartsARowHoweverQuotesAreStrewn() {
    Dialect dialect = new Dialect(",", "\"", null);
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      String alphabet = pick(random, "\"\"\",\n\ra", "\",\naaaa", "\"\",,,\n\n");
      byte[] bytes = new byte[600 + FieldScanner.PADDING];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) alphabet.charAt(random.nextInt(alphabet.length()));
      }
      int limit = random.nextInt(590);
      int expected = 0;
      FieldScanner scanner = new FieldScanner(dialect, bytes, 0, 600);
      while (scanner.nextRow() && scanner.position() <= limit) {
        expected = scanner.position();
      }
      assertThat(RowEnds.lastRowStart(dialect, bytes, limit, 600))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  @Test
  void namesTheFirstBadLineWhicheverThreadFindsIt() {
    String[] badRows = {"1,2,3", "1", "1,\"a\"b", "1,\"open"};
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      int good = 1 + random.nextInt(300);
      StringBuilder text = new StringBuilder("a,b\n" + "1,\"x\ny\"\n".repeat(good));
      for (int i = 0; i < 50; i++) {
        text.append(pick(random, badRows)).append('\n');
        text.append("1,\"x\"\n".repeat(1 + random.nextInt(30)));
      }
      int blockSize = blockSize(random);
      Failure failure =
          catchThrowableOfType(
              Failure.class,
              () -> Texts.read(text.toString(), Texts.options(",", null, true), blockSize));
      assertThat(failure)
          .as("seed %d", seed)
          .hasMessageStartingWith("text.csv:" + (2 + 2 * good) + ": ");
    }
  }

  @Test
  void readsAMutatedFileAsCommonsCsvDoesOrRefusesIt() throws IOException {
    int read = 0;
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      String text = new String(mutated(random, file(random, ",", LINE_ENDS)), UTF_8);
      if (outcome(text.getBytes(UTF_8), Texts.options(",", null, false), blockSize(random))
          instanceof List<?> rows) {
        List<Texts.Row> expected = oracle(text, ",");
        int width = ((Texts.Row) rows.get(0)).cells().size();
        // Only a blank line may be left out.
        expected.removeIf(
            row ->
                row.cells().size() != width
                    && row.cells().stream().allMatch(cell -> cell == null || cell.isBlank()));
        assertThat(rows).as("seed %d", seed).isEqualTo(expected);
        read++;
      }
    }
    assertThat(read).isBetween(30, 270);
  }

  @Test
  void endsTheSameWayAtAnyBlockSizeWhateverTheBytes() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      byte[] bytes = mutated(random, file(random, pick(random, ",", ";", "\t"), LINE_ENDS));
      TextOptions options = Texts.options(null, null, random.nextBoolean());
      assertThat(outcome(bytes, options, blockSize(random)))
          .as("seed %d", seed)
          .isEqualTo(outcome(bytes, options, 32 << 10));
    }
  }

  /** The rows, or the message of a refusal. */
  private static Object outcome(byte[] bytes, TextOptions options, int blockSize) {
    try {
      return Texts.read(new ByteArrayInputStream(bytes), options, blockSize);
    } catch (Failure failure) {
      assertThat(failure.code())
          .as(failure.getMessage())
          .isIn(ErrorCode.BAD_ROW, ErrorCode.SOURCE_MALFORMED, ErrorCode.AMBIGUOUS);
      return failure.getMessage();
    }
  }

  private static byte[] mutated(Random random, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    byte[] telling = {'"', '"', ',', ';', '\n', '\r', 'z', 0, (byte) 0xFF};
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      bytes[random.nextInt(bytes.length)] = telling[random.nextInt(telling.length)];
    }
    return bytes;
  }

  private static int blockSize(Random random) {
    return 140 + random.nextInt(random.nextBoolean() ? 200 : 2000);
  }

  private static String file(Random random, String delimiter, String... rowEnds) {
    int width = 2 + random.nextInt(6);
    StringBuilder text = new StringBuilder(("first" + delimiter).repeat(width - 1) + "row");
    for (int rows = random.nextInt(60); rows > 0; rows--) {
      text.append(pick(random, rowEnds))
          .append(
              IntStream.range(0, width)
                  .mapToObj(i -> field(random, delimiter))
                  .collect(Collectors.joining(delimiter)));
    }
    return text + (random.nextBoolean() ? pick(random, rowEnds) : "");
  }

  private static String field(Random random, String delimiter) {
    boolean quoted = random.nextInt(3) == 0;
    StringBuilder field = new StringBuilder();
    for (int pieces = random.nextInt(4); pieces > 0; pieces--) {
      field.append(
          quoted && random.nextBoolean()
              ? pick(random, delimiter, "\"", "\n", "\r\n", "\r")
              : pick(random, PIECES));
    }
    return quoted ? '"' + field.toString().replace("\"", "\"\"") + '"' : field.toString();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static List<Texts.Row> oracle(String text, String delimiter) throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(delimiter)
            .setQuoteMode(QuoteMode.ALL_NON_NULL)
            .get();
    List<Texts.Row> rows = new ArrayList<>();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      long line = 1;
      for (CSVRecord row : parser) {
        rows.add(new Texts.Row(line, row.toList()));
        line = parser.getCurrentLineNumber() + 1;
      }
    } catch (UncheckedIOException e) {
      throw new AssertionError("commons-csv refuses " + text, e);
    }
    return rows;
  }
}
