package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.server.Session;

/** Times by the server's clock, the only one that all runs share, in milliseconds since 2020. */
public final class ServerClock {
  /** An expression for the present. */
  static final String NOW = millis("SYSUTCDATETIME()");

  private ServerClock() {}

  public static long now(Session session) {
    return session.number("SELECT " + NOW);
  }

  /** Takes an expression for a time in UTC. */
  static String millis(String time) {
    return "DATEDIFF_BIG(millisecond, '2020-01-01', " + time + ")";
  }
}
