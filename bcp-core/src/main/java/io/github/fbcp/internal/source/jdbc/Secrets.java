package io.github.fbcp.internal.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps passwords out of what drivers say, since they quote URLs whole or in pieces. */
final class Secrets {
  private static final List<Pattern> PASSWORDS_IN_URLS =
      Stream.of(
              "(?:password|pwd|secret|token|key)\\w*\\s*=\\s*\\{((?:[^}]|}})++)}",
              // Which character ends a value depends on the driver.
              "(?:password|pwd|secret|token|key)\\w*\\s*=([^&]+)",
              "(?:password|pwd|secret|token|key)\\w*\\s*=([^;]+)",
              "(?:password|pwd)\\w*\\s*=([^,)]+)",
              "//[^:/?;]*:([^;]+)@",
              "^jdbc:oracle:\\w+:[^/@]*/\"?(.+?)\"?@")
          .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
          .toList();

  private final List<String> longestFirst = new ArrayList<>();

  Secrets(String url, Properties properties) {
    longestFirst.add(url);
    longestFirst.add(properties.getProperty("password", ""));
    for (Pattern pattern : PASSWORDS_IN_URLS) {
      pattern.matcher(url).results().forEach(found -> addForms(found.group(1)));
    }
    longestFirst.removeIf(String::isEmpty);
    longestFirst.sort(Comparator.comparingInt(String::length).reversed());
  }

  private void addForms(String written) {
    longestFirst.add(written);
    longestFirst.add(written.replace("}}", "}"));
    longestFirst.add(URLDecoder.decode(written.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8));
  }

  /** Returns a copy without the secrets, and without the causes that may repeat them. */
  SQLException removeFrom(Exception thrown) {
    String message = Objects.toString(thrown.getMessage(), thrown.toString());
    for (String secret : longestFirst) {
      message = message.replace(secret, "***");
    }
    SQLException copy =
        thrown instanceof SQLException original
            ? new SQLException(message, original.getSQLState(), original.getErrorCode())
            : new SQLException(message);
    copy.setStackTrace(thrown.getStackTrace());
    return copy;
  }
}
