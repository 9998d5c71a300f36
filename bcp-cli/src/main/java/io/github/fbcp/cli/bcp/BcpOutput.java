package io.github.fbcp.cli.bcp;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.internal.failure.Wording;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Prints the lines that scripts written for bcp look for. */
final class BcpOutput {
  static final long ROWS_PER_LINE = 1000;

  private static final Pattern TOO_LONG =
      Pattern.compile(" has [\\d,]+ (byte|UTF-16 unit)s?, but ");

  private final PrintWriter out;
  private long reported;

  BcpOutput(PrintWriter out) {
    this.out = out;
  }

  void starting() {
    out.println();
    out.println("Starting copy...");
    out.flush();
  }

  /** Prints a line for each whole step that the total has newly passed. */
  synchronized void sent(long total, long step) {
    for (; total - reported >= step; reported += step) {
      out.println(step + " rows sent to SQL Server. Total sent: " + (reported + step));
    }
    out.flush();
  }

  void received(long total) {
    out.println(
        ROWS_PER_LINE + " rows successfully bulk-copied to host-file. Total received: " + total);
    out.flush();
  }

  /** Has no SQLState line, which scripts take for a failure. */
  void warning(String text) {
    out.println("Warning = [fbcp]" + Wording.printable(text));
  }

  void rejected(String text) {
    error("22005", 0, Wording.printable(text));
  }

  void copied(long rows, int packetSize, Duration elapsed) {
    long millis = Math.max(elapsed.toMillis(), 1);
    out.println();
    out.println(rows + " rows copied.");
    out.println("Network packet size (bytes): " + packetSize);
    out.println(
        String.format(
            Locale.ROOT,
            "Clock Time (ms.) Total     : %-6d Average : (%.2f rows per sec.)",
            millis,
            rows * 1000.0 / millis));
  }

  /** Takes what fbcp's own commands would say, and the copy that failed, if one began. */
  void failed(Exception cause, String message, BcpArguments.@Nullable Direction direction) {
    String line = message.strip().lines().collect(joining(" "));
    ErrorCode code = cause instanceof FbcpException failure ? failure.code() : ErrorCode.USAGE;
    if (cause.getCause() instanceof SQLException server && server.getErrorCode() != 0) {
      error(
          Objects.toString(server.getSQLState(), "S1000"),
          server.getErrorCode(),
          "[SQL Server]" + line);
    } else if (code == ErrorCode.BAD_VALUE && TOO_LONG.matcher(line).find()) {
      error("22001", 0, "String data, right truncation. " + line);
    } else {
      error(state(code), 0, line);
    }
    if (direction != null) {
      out.println();
      out.println(
          "BCP copy " + (direction == BcpArguments.Direction.IN ? "in" : "out") + " failed");
    }
  }

  private static String state(ErrorCode code) {
    return switch (code) {
      case BAD_VALUE, BAD_ROW -> "22005";
      case CONNECTION_FAILED, CERTIFICATE_REFUSED -> "08001";
      case SIGN_IN_FAILED -> "28000";
      case TABLE_NOT_FOUND -> "S0002";
      default -> "S1000";
    };
  }

  private void error(String state, int number, String text) {
    out.println("SQLState = " + state + ", NativeError = " + number);
    out.println("Error = [fbcp]" + text);
  }
}
