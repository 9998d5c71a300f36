package io.github.fbcp.internal.route;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import io.github.fbcp.Source;
import io.github.fbcp.TestWarehouse;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Stream;
import microsoft.sql.DateTimeOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** What the driver announces for each type, and that our rows are the bytes that it would write. */
class DoorBytesTest {
  @RegisterExtension
  static final TestWarehouse FABRIC = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());

  @RegisterExtension
  static final TestWarehouse SQL_SERVER =
      TestWarehouse.local(Profile.SQLSERVER, LocalWarehouse.builder());

  @TempDir Path folder;

  @Test
  void theDriverUnderTestIsOnTheListAndTakesEncodedRows() {
    assertThat(System.getProperty("fbcp.driver", Door.driverVersion()))
        .isEqualTo(Door.driverVersion());
    assertThat(Door.forThisDriver()).isEqualTo(Door.ENCODED);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "announced.txt", delimiter = '|')
  void bothWriteTheSameMessage(
      Profile profile,
      String type,
      int jdbcType,
      int precision,
      int scale,
      String declared,
      String typeInfo)
      throws IOException, SQLException {
    TestWarehouse server = profile == Profile.FABRIC ? FABRIC : SQL_SERVER;
    TypeSample sample =
        TypeSample.all(profile == Profile.FABRIC).stream()
            .filter(each -> each.type().equals(type))
            .findAny()
            .orElseThrow();
    List<String> values =
        Stream.concat(
                sample.values().stream().filter(value -> driverGetsRight(type, value)),
                Stream.of((String) null))
            .toList();
    String table = server.table("c " + type + " NULL");
    Path file =
        TypeSample.write(folder, values.stream().map(value -> Arrays.asList("1", value)).toList());
    TimeZone usualZone = TimeZone.getDefault();
    try (SentMessages sent = new SentMessages();
        Connection connection = server.warehouse().connect();
        SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
      server.load(Source.file(file).noHeader()).ignore("#1").into(table).run();
      int ours = sent.loads.size() - 1;
      TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
      copy.setDestinationTableName(table);
      copy.writeToServer(new OneColumn(jdbcType, precision, scale, values.iterator()));

      assertThat(sent.loads.get(ours)).isEqualTo(sent.loads.get(ours + 1));
      assertThat(sent.statements.get(ours).replaceAll(" +", " ").strip())
          .endsWith("([c] " + declared + " ) with (CHECK_CONSTRAINTS, FIRE_TRIGGERS, KEEP_NULLS)");
      // One column, its user type and flags, its type, the name "c" and then a row.
      assertThat(sent.loads.get(ours)).matches("810100.{12}" + typeInfo + "016300d1.*");
    } finally {
      TimeZone.setDefault(usualZone);
    }
  }

  /** It moves days of the Julian calendar, and cuts long values into chunks of another size. */
  private static boolean driverGetsRight(String type, String value) {
    return type.startsWith("date") ? value.compareTo("1583") > 0 : value.length() <= 8000;
  }

  /** Values as the objects that the driver's public interface takes. */
  private record OneColumn(int jdbcType, int precision, int scale, Iterator<String> values)
      implements ISQLServerBulkData {
    @Override
    public Set<Integer> getColumnOrdinals() {
      return Set.of(1);
    }

    @Override
    public String getColumnName(int column) {
      return "c";
    }

    @Override
    public int getColumnType(int column) {
      return jdbcType;
    }

    @Override
    public int getPrecision(int column) {
      return precision;
    }

    @Override
    public int getScale(int column) {
      return scale;
    }

    @Override
    public boolean next() {
      return values.hasNext();
    }

    @Override
    public Object[] getRowData() {
      String text = values.next();
      return new Object[] {text == null ? null : object(text)};
    }

    private Object object(String text) {
      return switch (jdbcType) {
        case Types.BIT -> text.equals("1");
        case Types.TINYINT, Types.SMALLINT -> Short.valueOf(text);
        case Types.INTEGER -> Integer.valueOf(text);
        case Types.BIGINT -> Long.valueOf(text);
        case Types.DECIMAL -> new BigDecimal(text);
        case Types.REAL -> Float.valueOf(text);
        case Types.DOUBLE -> Double.valueOf(text);
        case Types.DATE -> Date.valueOf(text);
        case Types.TIME -> Timestamp.valueOf("1970-01-01 " + text);
        case Types.TIMESTAMP -> Timestamp.valueOf(text);
        case microsoft.sql.Types.DATETIMEOFFSET -> {
          OffsetDateTime time = OffsetDateTime.parse(text.replaceFirst(" ", "T").replace(" ", ""));
          yield DateTimeOffset.valueOf(
              Timestamp.from(time.toInstant()), time.getOffset().getTotalSeconds() / 60);
        }
        case Types.BINARY, Types.VARBINARY -> HexFormat.of().parseHex(text);
        default -> text;
      };
    }
  }
}
