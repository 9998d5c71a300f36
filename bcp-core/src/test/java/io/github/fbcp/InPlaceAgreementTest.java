package io.github.fbcp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A file in storage gives the table, or the failure, that it gives from a disk, whichever way the
 * server behaves where its manual is silent. Each case also says who is to read it.
 */
@Tag("slow")
class InPlaceAgreementTest {
  @RegisterExtension
  static final TestWarehouse USUAL = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());

  @RegisterExtension
  static final TestWarehouse ODD = TestWarehouse.local(Profile.FABRIC, withEveryQuirk());

  private static final String SERVER = "already in storage";
  private static final String CLIENT = "through the client";
  private static final String REFUSED = "refused";
  private static final String PAIR = "a int, b varchar(4)";

  private final SoftAssertions softly = new SoftAssertions();
  private TestWarehouse db = USUAL;
  private UnaryOperator<FileSource> reading = source -> source;
  private UnaryOperator<Load> options = load -> load;
  @TempDir Path folder;

  private static LocalWarehouse.Builder withEveryQuirk() {
    LocalWarehouse.Builder builder = LocalWarehouse.builder();
    Arrays.stream(Quirk.values())
        .filter(quirk -> quirk.name().startsWith("COPY_"))
        .forEach(builder::quirk);
    return builder;
  }

  @AfterEach
  void allAgreed() {
    softly.assertAll();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void values(boolean odd) {
    db = odd ? ODD : USUAL;
    csv(
        SERVER,
        "a smallint, b bigint, c decimal(38,2), d float, e real, f bit, g date, h time(3), i datetime2(6), j uniqueidentifier, k char(3), l varchar(max)",
        """
        a,b,c,d,e,f,g,h,i,j,k,l
        -32768,9223372036854775807,-999999999999999999999999999999999999.99,0.1,-0.1,TRUE,0001-01-01,23:59:59.9990,9999-12-31T23:59:59.999999Z,00112233-4455-6677-8899-aabbccddeeff,é,"x""😀, "
        007,-0,.500,123456789.012345,16777217,n,1582-10-10,00:00:00,2024-03-31 02:30:00,,a,b
        "",,,,,,,,2024-02-29,"",b,c
        """);
    if (odd) {
      value(REFUSED, "varchar(2)", "aé");
      value(REFUSED, "varchar(8000)", "a".repeat(8001));
      return;
    }
    List.of("7.00", " 1", "1e2").forEach(text -> value(CLIENT, "int", text));
    List.of("1.9", "-", "2147483648").forEach(text -> value(REFUSED, "int", text));
    value(REFUSED, "int NOT NULL", "");
    value(REFUSED, "decimal(5,2)", "1.0000000000000000000000000000000000000001");
    value(CLIENT, "float", "0.30000000000000004");
    value(REFUSED, "bit", "2");
    value(CLIENT, "date", "14.04.2026");
    List.of("03/04/2024", "2023-02-29", "2024-01-01 10:00:00")
        .forEach(text -> value(REFUSED, "date", text));
    value(REFUSED, "time(2)", "10:00:00.123");
    value(REFUSED, "datetime2(6)", "2024-01-01 10:00:00.1234567");
    value(CLIENT, "datetime2(0)", "2024-01-01T10:00:00+02:00");
    value(REFUSED, "uniqueidentifier", "00112233-4455-6677-8899-aabbccddeeff00");
    value(CLIENT, "varbinary(2)", "0xAB");
    value(REFUSED, "varchar(2)", "ab ");
    csv(REFUSED, "a int, b decimal(9,3)", "a;b\n1;1.234\n");
    options = load -> load.dateOrder(DateOrder.DMY);
    value(SERVER, "date", "2024-03-04");
    options = load -> load.nullText("NA");
    value(SERVER, "int", "NA");
    value(CLIENT, "varchar(4)", "NA");
    options = load -> load.maxErrors(9).rejects(folder.resolve("bad.csv"));
    csv(SERVER, "a int, b date NOT NULL", "a,b\n1,2024-01-01\n2,\nx,2024-01-02\n4,2024-02-30\n");
    csv(CLIENT, "a int, b decimal(9,2)", "a,b\nx,\"29,99\"\n2,1.5\n3,4\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void dialects(boolean odd) throws IOException {
    db = odd ? ODD : USUAL;
    csv(odd ? "empty strings" : SERVER, PAIR, "a,b\n1,\"\"\n2,\n");
    csv(SERVER, PAIR, "\uFEFFb\ta\r\n\"x\r\ny\"\t1\r\n\t2");
    csv(odd ? SERVER : CLIENT, PAIR, "a,b\n1,x\n\n2,y\n");
    if (odd) {
      return;
    }
    csv(SERVER, PAIR, "Monthly report\na,b\n1,5\" p\n");
    csv(CLIENT, PAIR, "a,b\n1,x\r\n2,y\n");
    csv(CLIENT, PAIR, "a,b\r\n1,x\r\n2,y\n");
    csv(CLIENT, PAIR, "a,b\r\n1,x\r\r\n2,y\r\n");
    csv(CLIENT, PAIR, "b,a\r\nx,1\r\n\ny,2\r\n");
    csv(REFUSED, PAIR, "a,b\r\n1,x\nz\r\n");
    csv(CLIENT, PAIR, "a,b\n1,x\n,\n");
    csv(CLIENT, "a int", "a\n1\n\n2\n");
    csv(REFUSED, PAIR, "a,b\n1,x\n2,y,z\n");
    csv(REFUSED, PAIR, "a,b\n1,x\n2\n");
    csv(REFUSED, PAIR, "a,c\n1,x\n");
    csv(REFUSED, "a varchar(4), b varchar(4)", "a,b\nw,x\na,b\n");
    check(REFUSED, PAIR, "f.csv", "a,b\n1,é\n".getBytes(ISO_8859_1));
    check("not UTF-8", PAIR, "f.csv", "a,b\n1,é\n".getBytes(UTF_16));
    check(SERVER, PAIR, "f.csv.gz", SampleFiles.gzip("a,b\n1,x\n2,\n".getBytes(UTF_8)));
    reading = source -> source.delimiter("||").quote("'").rowTerminator("~").noHeader();
    csv(SERVER, PAIR, "1||'x~'~2||y~");
    reading = source -> source.skipRows(1);
    options = load -> load.map("a", "#3").ignore("z");
    csv(SERVER, PAIR, "junk\nb,z,y\nx,whatever,1\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void jsonLines(boolean odd) {
    db = odd ? ODD : USUAL;
    json(
        SERVER,
        PAIR + ", c_d bit",
        "{'a':1,'b':'\\u00e9','c d':true}\n{'b': '', 'a': '2'}\r\n{'a':null}");
    json(SERVER, PAIR, "{'a':1,'b':'x'}\n\n{'a':2}\n");
    if (odd) {
      return;
    }
    json(REFUSED, PAIR, "{'a':1,'b':'x'}\n".repeat(40_000) + "{'a':1,'late':2}\n");
    json(REFUSED, PAIR, "{'a':1,'b':'x'}\n{'a':1,'a':2}\n");
    json(REFUSED, PAIR, "{'a':1,'b':'x'}\n{'a':1,\n");
    json("objects or arrays", PAIR, "{'a':1,'b':[ 1 ]}\n");
    json("another kind", PAIR, "{'a':1,'b':1.50}\n");
    json("an object a line", PAIR, "[{'a':1,'b':'x'}]");
    options = load -> load.nullText("true");
    json("a boolean", "a int, b bit", "{'a':1,'b':true}\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void parquet(boolean odd) throws SQLException {
    db = odd ? ODD : USUAL;
    parquet(
        SERVER,
        "a smallint, b decimal(10,4), c float, d bit, e date, f datetime2(3), g varbinary(2), h varchar(4), i int, j time(0)",
        "'7' AS i, 1::BIGINT AS \"A\", 1.5::DECIMAL(20,2) AS b, 0.1::DOUBLE AS c, true AS d, DATE '0001-01-01' AS e, TIMESTAMPTZ '2024-01-01 10:00:00.123+02' AS f, 'ab'::BLOB AS g, '' AS h, TIME '10:00:00' AS j");
    parquet(odd ? SERVER : CLIENT, "a datetime2(6)", "TIMESTAMP '2024-01-01 10:00:00.123456' AS a");
    parquet(
        "Parquet type of a",
        "a uniqueidentifier",
        "'00112233-4455-6677-8899-aabbccddeeff'::UUID AS a");
    parquet(REFUSED, PAIR, "1 AS a, 'abcde' AS b");
    if (!odd) {
      parquet(REFUSED, PAIR, "1 AS a, 'x' AS c");
      parquet(REFUSED, "a decimal(10,2)", "1.239 AS a");
      parquet(REFUSED, "a datetime2(3)", "TIMESTAMPTZ '2024-01-01 10:00:00.1239+00' AS a");
      parquet(REFUSED, "a float", "'NaN'::DOUBLE AS a");
      parquet(CLIENT, "a bigint", "3000000000::UINTEGER AS a");
    }
  }

  private void value(String reader, String type, String text) {
    csv(reader, "a int, b " + type, "a,b\n1," + text + "\n");
  }

  private void csv(String reader, String columns, String text) {
    check(reader, columns, "f.csv", text.getBytes(UTF_8));
  }

  private void json(String reader, String columns, String text) {
    check(reader, columns, "f.jsonl", text.replace('\'', '"').getBytes(UTF_8));
  }

  private void parquet(String reader, String columns, String select) throws SQLException {
    StoredFiles files = new StoredFiles(db);
    files.putParquet("f.parquet", "SELECT " + select);
    compare(reader, columns, files, "f.parquet", select);
  }

  private void check(String reader, String columns, String name, byte[] content) {
    StoredFiles files = new StoredFiles(db);
    files.put(name, content);
    compare(
        reader, columns, files, name, new String(content, 0, Math.min(content.length, 80), UTF_8));
  }

  private record Outcome(String reason, List<String> result) {}

  private void compare(String reader, String columns, StoredFiles files, String name, String what) {
    Outcome stored = load(columns, Source.files(files.url(name)), name);
    Outcome local = load(columns, Source.file(files.path(name)), name);
    softly.assertThat(stored.result).as("%s into %s", what, columns).isEqualTo(local.result);
    softly
        .assertThat(stored.reason)
        .as("%s into %s: %s", what, columns, stored.result)
        .contains(reader);
  }

  private Outcome load(String columns, FileSource source, String name) {
    String table = db.table(columns);
    try {
      LoadResult result = options.apply(db.load(reading.apply(source)).into(table)).run();
      List<String> rows = db.rows("SELECT *, " + result.rowsRejected() + " FROM " + table);
      return new Outcome(result.routeReason(), rows.stream().sorted().toList());
    } catch (FbcpException e) {
      String message = String.valueOf(e.getMessage());
      return new Outcome(
          REFUSED, List.of(message.substring(message.indexOf(name) + 1).replace(table, "")));
    }
  }
}
