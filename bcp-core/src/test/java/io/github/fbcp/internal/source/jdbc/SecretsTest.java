package io.github.fbcp.internal.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.github.fbcp.internal.failure.Failure;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jdbc:postgresql://h/d?password=a;b%40c&ssl=true   | a;b@c
          jdbc:postgresql://h/d?sslpassword=100%            | 100%
          jdbc:sqlserver://h;PASSWORD=a&b;user=u            | a&b
          jdbc:sqlserver://h;password={a;}}b};user=u        | a;}b
          jdbc:sqlserver://h;accessToken=abc                | abc
          jdbc:mysql://u:a@b/c@h/d                          | a@b/c
          jdbc:mysql://(host=h,password=abc,user=u)/d       | abc
          jdbc:oracle:thin:scott/tiger@//h:1521/d           | tiger
          """)
  void hidesTheUrlAndItsPassword(String url, String password) {
    Exception thrown = new SQLException("no " + url + " for " + password, "08001", new Error(url));
    SQLException shown = new Secrets(url, new Properties()).removeFrom(thrown);
    assertThat((Throwable) shown).hasMessage("no *** for ***").hasNoCause();
    assertThat(shown.getSQLState()).isEqualTo("08001");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:unknown://127.0.0.1/d?password=hunter2",
        "postgres://u:hunter2@127.0.0.1/d",
        "jdbc:sqlserver://127.0.0.1;password=hunter2;portNumber=hunter2",
        "jdbc:duckdb::memory:;password=hunter2"
      })
  void noFailureShowsThePassword(String url) {
    Selection selection = Selection.table("missing");
    Failure failure =
        catchThrowableOfType(Failure.class, () -> Printed.of(Printed.part(url, selection)));
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString()).doesNotContain("hunter2");
  }
}
