package io.github.fbcp.local.tds;

import static io.github.fbcp.local.tds.Jdbc.execute;
import static io.github.fbcp.local.tds.Jdbc.query;
import static io.github.fbcp.local.tds.RawClient.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.LocalWarehouseExtension;
import io.github.fbcp.local.tds.transport.MessageType;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that no real client sends draw an error or a closed connection, and harm nobody else. */
class MalformedInputTest {
  @RegisterExtension static final LocalWarehouseExtension STORING = new LocalWarehouseExtension();

  @RegisterExtension
  static final LocalWarehouseExtension DISCARDING =
      new LocalWarehouseExtension(LocalWarehouse.builder().discard(true));

  private static final String DECLARED =
      "(a int, b varchar(4), c varbinary(max), d decimal(5,2), e date, f bigint)";
  private static final String COLUMNS =
      "81 0600"
          + " 00000000 0900 26 04              01 6100"
          + " 00000000 0900 a7 0400 0904002600 01 6200"
          + " 00000000 0900 a5 ffff            01 6300"
          + " 00000000 0900 6a 11 05 02        01 6400"
          + " 00000000 0900 28                 01 6500"
          + " 00000000 0800 7f                 01 6600";
  private static final String F = " 0100000000000000";
  private static final String NULL_C = " ffffffffffffffff";
  private static final String ROW =
      " d1 04 07000000 0200 c3a9 feffffffffffffff 01000000 aa 01000000 bb 00000000 05 01 39300000 03 000000"
          + F;
  private static final String ROW_OF_NULLS = " d1 00 ffff" + NULL_C + " 00 00" + F;
  private static final String BITMAP_ROW = " d2 1d 0100 78" + F;

  private static final Map<LocalWarehouse, Connection> OBSERVERS = new HashMap<>();

  @BeforeAll
  static void makeTables() throws SQLException {
    for (LocalWarehouse warehouse : List.of(STORING.warehouse(), DISCARDING.warehouse())) {
      execute(warehouse, "CREATE TABLE t " + DECLARED);
      OBSERVERS.put(warehouse, Jdbc.connect(warehouse));
    }
  }

  @Test
  void everyFormOfRowIsTakenAndCountedTwice() throws Exception {
    execute(STORING.warehouse(), "TRUNCATE TABLE t");
    for (LocalWarehouse warehouse : List.of(STORING.warehouse(), DISCARDING.warehouse())) {
      try (RawClient client = RawClient.loggedIn(warehouse)) {
        assertThat(bulk(client, hex(COLUMNS + ROW + ROW_OF_NULLS + BITMAP_ROW)))
            .containsExactly("info 24528", "count 3", "count 3");
      }
    }
    assertThat(query(STORING.warehouse(), "SELECT * FROM t"))
        .containsExactlyInAnyOrder(
            "7|é|AABB|123.45|0001-01-01|1",
            "null|null|null|null|null|1",
            "null|x|null|null|null|1");
  }

  @ParameterizedTest
  @CsvSource({
    "4815, d1 02 0700 ffff" + NULL_C + " 00 00" + F,
    "4815, d1 00 0500 6161616161" + NULL_C + " 00 00" + F,
    "4815, d1 00 ffff 0200000000000000 01000000 aa 00000000 00 00" + F,
    "4815, d1 00 ffff" + NULL_C + " 01 01 00" + F,
    "4002, d1 00 ffff feffffffffffffff ffffff7f aa",
    "4002, d1 04 07",
    "4002, fd 0000 0000 0000000000000000 d1",
    "4804, 00",
  })
  void wrongFramingFailsWhetherOrNotRowsAreStored(int number, String row) throws Exception {
    assertFails(STORING.warehouse(), number, row);
    assertFails(DISCARDING.warehouse(), number, row);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d1 00 0100 c3" + NULL_C + " 00 00" + F,
        "d1 00 ffff" + NULL_C + " 05 01 a0860100 00" + F,
        "d1 00 ffff" + NULL_C + " 05 02 01000000 00" + F,
        "d1 00 ffff" + NULL_C + " 00 03 dbb937" + F,
      })
  void aValueOutsideItsTypeFails(String row) throws Exception {
    assertFails(STORING.warehouse(), 7339, row);
  }

  /** The decoder is the oracle of the discarding server's fast walk, at any packet boundary. */
  @Test
  void theFastWalkAgreesWithTheDecoder() throws Exception {
    Random random = new Random(20260101);
    try (RawClient storing = RawClient.loggedIn(STORING.warehouse());
        RawClient discarding = RawClient.loggedIn(DISCARDING.warehouse())) {
      int compared = 0;
      for (int round = 0; round < 300; round++) {
        StringBuilder rows = new StringBuilder(COLUMNS);
        random
            .ints(20, 0, 5)
            .forEach(k -> rows.append(k == 0 ? BITMAP_ROW : k == 1 ? ROW_OF_NULLS : ROW));
        byte[] message = hex(rows.toString());
        if (round % 5 != 0) {
          message[random.nextInt(hex(COLUMNS).length, message.length)] +=
              (byte) random.nextInt(-3, 4);
        }
        discarding.setPacketSize(random.nextInt(9, 1000));
        List<String> decoded = bulk(storing, message);
        List<String> walked = bulk(discarding, message);
        if (!decoded.contains("error 7339")) {
          assertThat(walked).as("round %d", round).isEqualTo(decoded);
          compared++;
        }
      }
      assertThat(compared).isGreaterThan(200);
    }
  }

  @Test
  void aLoginCutShortIsRefused() throws Exception {
    for (int length : new int[] {0, 6, 60, 96, 120, 130}) {
      try (RawClient client = new RawClient(STORING.warehouse())) {
        assertThat(client.send(MessageType.LOGIN, Arrays.copyOf(client.login(), length)))
            .containsExactly("error 4002");
      }
    }
  }

  @Test
  void messagesOutOfTurnAreRefused() throws Exception {
    try (RawClient client = RawClient.loggedIn(STORING.warehouse())) {
      assertThat(client.send(MessageType.BULK_LOAD, hex(COLUMNS))).containsExactly("error 4002");
      client.batch("INSERT BULK t " + DECLARED);
      assertThat(client.batch("SELECT 1")).containsExactly("error 4022");
      assertThatThrownBy(() -> client.send(MessageType.LOGIN, client.login()))
          .isInstanceOf(UncheckedIOException.class);
    }
    try (RawClient client = new RawClient(STORING.warehouse())) {
      assertThatThrownBy(() -> client.batch("SELECT 1")).isInstanceOf(UncheckedIOException.class);
    }
  }

  @Test
  @Tag("slow")
  void anOversizedRequestIsRefusedAndTheSessionGoesOn() throws Exception {
    byte[] request = new byte[(int) Conversation.MAX_REQUEST_BYTES + 2];
    request[0] = 4;
    try (RawClient client = RawClient.loggedIn(DISCARDING.warehouse())) {
      assertThat(client.send(MessageType.SQL_BATCH, request)).containsExactly("error 40517");
      assertThat(client.batch("SELECT * FROM missing")).containsExactly("error 208");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "474554202f20485454502f312e300d0a0d0a",
        "12 01 0003 0000 0000",
        "12 01 000d 0000 0000 01 7fff 0001"
      })
  void noiseInPlaceOfPreloginClosesTheConnection(String noise) throws Exception {
    try (Socket socket = RawClient.socket(STORING.warehouse())) {
      socket.setSoTimeout(10_000);
      socket.getOutputStream().write(hex(noise));
      assertThat(socket.getInputStream().read()).isEqualTo(-1);
    }
  }

  private static void assertFails(LocalWarehouse warehouse, int number, String row)
      throws Exception {
    long before = Jdbc.count(OBSERVERS.get(warehouse), "t");
    try (RawClient client = RawClient.loggedIn(warehouse)) {
      assertThat(bulk(client, hex(COLUMNS + ROW + row))).containsExactly("error " + number);
    }
    assertThat(Jdbc.count(OBSERVERS.get(warehouse), "t")).isEqualTo(before);
  }

  private static List<String> bulk(RawClient client, byte[] message) {
    assertThat(client.batch("INSERT BULK t " + DECLARED)).isEmpty();
    return client.send(MessageType.BULK_LOAD, message);
  }
}
