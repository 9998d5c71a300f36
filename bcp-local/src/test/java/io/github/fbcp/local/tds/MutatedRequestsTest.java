package io.github.fbcp.local.tds;

import static io.github.fbcp.local.Mutations.INTERNAL_ERRORS;
import static io.github.fbcp.local.Mutations.MEMORY_CAP;
import static io.github.fbcp.local.Mutations.allocated;
import static io.github.fbcp.local.Mutations.damaged;
import static io.github.fbcp.local.Mutations.mutated;
import static io.github.fbcp.local.Mutations.random;
import static io.github.fbcp.local.Mutations.tokens;
import static io.github.fbcp.local.tds.RawClient.hex;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Mutations;
import io.github.fbcp.local.Profile;
import io.github.fbcp.local.tds.transport.MessageType;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Damaged TDS and T-SQL draw a result or an ordinary error, soon and in little memory. */
class MutatedRequestsTest {

  /** Each type as it is declared, its description on the wire, and a value. */
  private static final List<List<String>> TYPES =
      List.of(
          List.of("int", "26 04", "04 07000000"),
          List.of("bit", "68 01", "01 01"),
          List.of("float", "6d 08", "08 000000000000f83f"),
          List.of("decimal(5,2)", "6a 11 05 02", "05 01 39300000"),
          List.of("uniqueidentifier", "24 10", "10 " + "ab".repeat(16)),
          List.of("date", "28", "03 e43a0b"),
          List.of("time(3)", "29 03", "04 e8030000"),
          List.of("datetime2(3)", "2a 03", "07 e8030000 e43a0b"),
          List.of("varchar(4)", "a7 0400 0904002600", "0200 c3a9"),
          List.of("varbinary(max)", "a5 ffff", "feffffffffffffff 01000000 aa 00000000"));

  /** These can be parameters, but not columns of a Fabric table. */
  private static final List<List<String>> MORE_TYPES =
      List.of(
          List.of("money", "6e 08", "08 00000000 10270000"),
          List.of("datetime", "6f 08", "08 01000000 2c010000"),
          List.of("datetimeoffset(3)", "2b 03", "09 e8030000 e43a0b 7800"),
          List.of(
              "nvarchar(max)", "e7 ffff 0904002600", "0200000000000000 02000000 e900 00000000"));

  private final List<String> faults = new ArrayList<>();

  @Test
  void aFewOfEachKind() throws Exception {
    assertSurvives(60);
  }

  @Tag("slow")
  @Test
  void manyOfEachKind() throws Exception {
    assertSurvives(1000);
  }

  private void assertSurvives(int usualCount) throws Exception {
    long[] seeds = Mutations.seeds(usualCount);
    try (LocalWarehouse fabric = LocalWarehouse.builder().start();
        LocalWarehouse sqlServer = LocalWarehouse.builder().profile(Profile.SQLSERVER).start()) {
      logIn(fabric, Arrays.copyOf(seeds, (seeds.length + 9) / 10));
      request(fabric, seeds);
      runScript(fabric, "fabric", seeds);
      for (String script : List.of("expressions", "queries", "sqlserver")) {
        runScript(sqlServer, script, seeds);
      }
    }
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private void logIn(LocalWarehouse warehouse, long[] seeds) throws Exception {
    byte[] prelogin = hex("12 01 001a 0000 0000 00 000b 0006 01 0011 0001 ff 0c0000000000 01");
    for (long seed : seeds) {
      try (Socket socket = RawClient.socket(warehouse)) {
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(damaged(prelogin, random(seed)));
        socket.shutdownOutput();
        assertThat(socket.getInputStream().readAllBytes().length).isLessThan(100);
      } catch (SocketException reset) {
        // The server hung up without reading the rest.
      }
      try (RawClient client = new RawClient(warehouse)) {
        // A login that makes the server throw gets no reply, and then this fails.
        send("login", seed, client, MessageType.LOGIN, client.login());
      }
    }
  }

  private void request(LocalWarehouse warehouse, long[] seeds) throws Exception {
    List<String> declared = new ArrayList<>();
    StringBuilder columns = new StringBuilder("81 %02x00".formatted(TYPES.size()));
    StringBuilder row = new StringBuilder(" d1");
    for (List<String> type : TYPES) {
      declared.add((char) ('a' + declared.size()) + " " + type.get(0));
      columns.append(" 00000000 0900 " + type.get(1) + " 00");
      row.append(type.get(2));
    }
    String table = "every " + declared.toString().replace('[', '(').replace(']', ')');
    byte[] rows = hex(columns + row.toString().repeat(2));
    try (RawClient client = RawClient.loggedIn(warehouse)) {
      assertThat(client.batch("CREATE TABLE " + table + " INSERT BULK " + table)).isEmpty();
      assertThat(client.send(MessageType.BULK_LOAD, rows)).contains("count 2");
      assertThat(client.send(MessageType.RPC, call())).isEmpty();
      for (long seed : seeds) {
        send("call", seed, client, MessageType.RPC, call());
        send("transaction", seed, client, MessageType.TRANSACTION, hex("04000000 0500 00 02 6100"));
        assertThat(client.batch("IF @@TRANCOUNT > 0 ROLLBACK; INSERT BULK " + table)).isEmpty();
        send("rows", seed, client, MessageType.BULK_LOAD, rows);
      }
    }
  }

  /** A call of sp_executesql that selects a parameter of each type. */
  private static byte[] call() {
    List<List<String>> types = new ArrayList<>(TYPES);
    types.addAll(MORE_TYPES);
    List<String> names = new ArrayList<>();
    List<String> declared = new ArrayList<>();
    StringBuilder values = new StringBuilder();
    for (List<String> type : types) {
      String name = "@" + (char) ('a' + names.size());
      names.add(name);
      declared.add(name + " " + type.get(0));
      values.append(" 00 00 " + type.get(1) + type.get(2));
    }
    return hex(
        "04000000 ffff 0a00 0000"
            + textParameter("SELECT " + String.join(",", names))
            + textParameter(String.join(",", declared))
            + values);
  }

  private static String textParameter(String text) {
    byte[] bytes = text.getBytes(UTF_16LE);
    return " 00 00 e7 401f 0904002600 "
        + HexFormat.of().toHexDigits(Short.reverseBytes((short) bytes.length))
        + HexFormat.of().formatHex(bytes);
  }

  private void send(String kind, long seed, RawClient client, int type, byte[] good) {
    long before = allocated();
    List<String> reply = client.send(type, damaged(good, random(seed)));
    for (int number : INTERNAL_ERRORS) {
      assertThat(reply).as("%s, seed %d", kind, seed).doesNotContain("error " + number);
    }
    checkMemory(kind + ", seed " + seed, before);
  }

  /** Runs a script of ScriptTest's, trying mutations of each line before the line itself. */
  private void runScript(LocalWarehouse warehouse, String name, long[] seeds)
      throws IOException, SQLException {
    List<String> lines;
    try (InputStream in =
        getClass().getResourceAsStream("/io/github/fbcp/local/engine/" + name + ".txt")) {
      lines =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("--"))
              .map(line -> line.split(" =>| :: ", 2)[0])
              .toList();
    }
    List<String> vocabulary = tokens(String.join(" ", lines));
    try (Connection connection = Jdbc.connect(warehouse, "socketTimeout=30000")) {
      for (int i = 0; i < lines.size(); i++) {
        for (long seed : seeds) {
          if (random(~seed).nextInt(lines.size()) == i) {
            String sql = mutated(lines.get(i), vocabulary, random(seed));
            Jdbc.execute(connection, "BEGIN TRAN");
            run(connection, sql, name + ", seed " + seed + ": " + sql);
            Jdbc.execute(connection, "IF @@TRANCOUNT > 0 ROLLBACK");
          }
        }
        run(connection, lines.get(i), lines.get(i));
      }
    }
  }

  private void run(Connection connection, String sql, String which) throws SQLException {
    long before = allocated();
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (boolean first = true, more = true; more; first = false) {
        try {
          more = skipResult(statement, first ? statement.execute(sql) : statement.getMoreResults());
        } catch (SQLException e) {
          // An error without a number is the driver's: it could not read the reply.
          if (e.getErrorCode() == 0 || INTERNAL_ERRORS.contains(e.getErrorCode())) {
            faults.add("%.300s: %.300s".formatted(which, e.getMessage().replace('\n', ' ')));
            more = false;
          }
        }
      }
    }
    assertThat(connection.isClosed()).as(String.join("\n", faults)).isFalse();
    checkMemory(which, before);
  }

  private static boolean skipResult(Statement statement, boolean hasRows) throws SQLException {
    if (hasRows) {
      try (ResultSet rows = statement.getResultSet()) {
        Jdbc.rows(rows);
      }
    }
    return hasRows || statement.getUpdateCount() != -1;
  }

  private void checkMemory(String which, long before) {
    long taken = allocated() - before;
    if (taken > MEMORY_CAP) {
      faults.add("%.300s: took %d MB".formatted(which, taken >> 20));
    }
  }
}
