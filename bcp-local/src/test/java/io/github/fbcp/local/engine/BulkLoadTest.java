package io.github.fbcp.local.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import java.io.IOException;
import java.math.BigDecimal;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BulkLoadTest {
  private static final SqlType VARCHAR = SqlType.text(Kind.VARCHAR, 40, Collation.FABRIC_BINARY);
  private static final SqlType NVARCHAR = SqlType.text(Kind.NVARCHAR, 40, Collation.FABRIC_BINARY);

  private Database database;
  private Client client;

  private void start(Profile profile, String columns, Quirk... quirks) throws IOException {
    database = Client.open(profile, quirks);
    client = new Client(database);
    client.run("CREATE TABLE t (" + columns + ")");
  }

  @AfterEach
  void stop() {
    client.close();
    database.close();
  }

  @Test
  void convertsFromTheAnnouncedTypes() throws IOException {
    start(Profile.FABRIC, "g uniqueidentifier, at datetime2(3), c char(4), left_out int");
    BulkLoad load =
        client.startBulk(
            "[dbo].[t] ([c] NVARCHAR(40), [g] VARCHAR(40), [at] VARCHAR(40) COLLATE Latin1_General_100_BIN2_UTF8) with (KEEP_NULLS, ROWS_PER_BATCH = 2)",
            NVARCHAR,
            VARCHAR,
            VARCHAR);
    load.add(
        new Object[] {"é", "00112233-4455-6677-8899-AABBCCDDEEFF", "1582-10-10T01:02:03.4567"});
    load.finish(client);

    assertThat(client.count).isEqualTo(1);
    assertThat(client.ask("SELECT * FROM t"))
        .isEqualTo("00112233-4455-6677-8899-aabbccddeeff,1582-10-10T01:02:03.457,é  ,null");
  }

  @Test
  void oneBadRowOrColumnRefusesTheBatch() throws IOException {
    start(Profile.FABRIC, "s varchar(5), f float, d decimal(3,1), big varchar(max)");
    client.run("CREATE TABLE required (n int NOT NULL)");

    assertThat(client.bulk("required (n int)", SqlType.INT, 1L, null, 2L)).isEqualTo("error 515");
    assertThat(client.bulk("t (s nvarchar(40))", NVARCHAR, "a", "ああ")).isEqualTo("error 2628");
    assertThat(client.bulk("t (s varchar(40))", VARCHAR, "é".repeat(21))).isEqualTo("error 4815");
    assertThat(client.bulk("t (f float)", SqlType.FLOAT, 1.0, Double.NaN)).isEqualTo("error 24762");
    assertThat(client.bulk("t (d decimal(3,1))", SqlType.decimal(3, 1), new BigDecimal("100.0")))
        .isEqualTo("error 8115");
    assertThat(client.bulk("t (d decimal(3,1))", SqlType.decimal(3, 2))).isEqualTo("error 4816");
    assertThat(
            client.bulk(
                "t (big varchar(max))",
                SqlType.text(Kind.VARCHAR, SqlType.MAX, Collation.FABRIC_BINARY),
                "x".repeat((16 << 20) + 1)))
        .isEqualTo("error 7119");
    assertThat(client.ask("INSERT BULK t (S varchar(5))")).isEqualTo("error 207");
    assertThat(client.ask("INSERT BULK t (f float, f float)")).isEqualTo("error 264");
    assertThat(client.ask("INSERT BULK t (f date)")).isEqualTo("error 206");
    assertThat(client.ask("INSERT BULK t (s nvarchar(8000))")).isEqualTo("error 131");
    assertThat(client.ask("INSERT BULK t (f float) WITH (ORDER(f))")).isEqualTo("error 40517");
    assertThat(client.ask("INSERT BULK #t (f float)")).isEqualTo("error 40517");
    client.run("INSERT BULK t (f float)");
    assertThat(client.ask("SELECT 1")).isEqualTo("error 4022");
    assertThat(client.ask("SELECT COUNT(*) FROM t SELECT COUNT(*) FROM required"))
        .isEqualTo("0; 0");
  }

  @Test
  void sqlServerFillsColumnsAndEnforcesKeys() throws IOException {
    start(Profile.SQLSERVER, "id int IDENTITY PRIMARY KEY, n int DEFAULT 7, next AS n + 1");
    client.run("BEGIN TRAN");
    client.bulk("t (n int)", SqlType.INT, 1L, null);
    client.bulk("t (id int)", SqlType.INT, 40L);
    client.bulk("t (n int) WITH (KEEP_NULLS)", SqlType.INT, (Object) null);

    assertThat(client.bulk("t (id int)", SqlType.INT, 50L, 40L)).isEqualTo("error 2627");
    assertThat(client.ask("INSERT BULK t (n int) WITH (ORDER(absent))")).isEqualTo("error 207");
    assertThat(client.ask("INSERT BULK t (next int)")).isEqualTo("error 271");
    assertThat(client.ask("COMMIT SELECT * FROM t"))
        .isEqualTo("1,1,2; 2,7,8; 40,7,8; 41,null,null");
  }

  @Test
  void discardedRowsAreCountedMovedAndRolledBack() throws IOException {
    start(Profile.FABRIC, "n int NOT NULL");
    client.run("SELECT * INTO work FROM t INSERT work VALUES (1)");
    BulkLoad load = client.startBulk("work (n int)", SqlType.INT);
    load.addDiscarded(1_000_000);
    load.finish(client);

    assertThat(
            client.ask(
                "BEGIN TRAN INSERT t (n) SELECT n FROM work UNION ALL SELECT n FROM work SELECT @@ROWCOUNT"))
        .isEqualTo("2000002");
    assertThat(client.ask("SELECT COUNT_BIG(*) FROM t SELECT n FROM t")).isEqualTo("2000002; 1; 1");
    assertThat(
            client.ask(
                "ROLLBACK TRUNCATE TABLE work SELECT COUNT(*) FROM t SELECT COUNT(*) FROM work"))
        .isEqualTo("0; 0");
  }

  @ParameterizedTest
  @CsvSource({"BULK_IGNORES_TRANSACTION, 2", "FAILED_BULK_KEEPS_ROWS, 0"})
  void rowsRollBackUnlessTheyIgnoreTheTransaction(Quirk quirk, String left) throws IOException {
    start(Profile.FABRIC, "n int", quirk);
    client.run("BEGIN TRAN INSERT t VALUES (0)");
    client.bulk("t (n int)", SqlType.INT, 1L, 2L);

    assertThat(client.ask("SELECT COUNT(*) FROM t ROLLBACK SELECT COUNT(*) FROM t"))
        .isEqualTo("3; " + left);
  }

  @ParameterizedTest
  @CsvSource({"FAILED_BULK_KEEPS_ROWS, 1; 2; 5", "BULK_IGNORES_TRANSACTION, ''"})
  void aFailedBatchLeavesNothingUnlessItKeepsRows(Quirk quirk, String left) throws IOException {
    start(Profile.FABRIC, "n int NOT NULL", quirk);
    assertThat(client.bulk("t (n int)", SqlType.INT, 1L, 2L, 3L, 4L, null)).isEqualTo("error 515");
    BulkLoad load = client.startBulk("t (n int)", SqlType.INT);
    load.add(new Object[] {5L});
    load.cancel(client);

    assertThat(client.ask("SELECT n FROM t")).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource({
    "BULK_REFUSED, n int, 22424",
    "BULK_REFUSES_FOREIGN_TYPES, n tinyint, 24574",
    "BULK_REFUSES_IDENTITY, id bigint, 24813"
  })
  void aQuirkRefusesTheStatement(Quirk quirk, String column, int error) throws IOException {
    start(Profile.FABRIC, "id bigint IDENTITY, n int");
    client.run("INSERT BULK t (" + column + ")");
    stop();
    start(Profile.FABRIC, "id bigint IDENTITY, n int", quirk);
    assertThat(client.ask("INSERT BULK t (" + column + ")")).isEqualTo("error " + error);
  }
}
