package io.github.fbcp.local.fault;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.type.SqlError;

/** The errors that faults report, in the words of the real servers where those are known. */
public final class ServerErrors {
  /** From this severity on, the server closes the connection after the error. */
  public static final int FATAL = 20;

  private static final int SYSTEM_UPDATE = 24804;
  private static final int UNAVAILABLE = 40613;
  private static final int NO_SPACE = 1105;

  private ServerErrors() {}

  public static SqlError of(Fault fault, Profile profile) {
    int usualTransient = profile == Profile.FABRIC ? SYSTEM_UPDATE : UNAVAILABLE;
    int usual = fault.action() == Action.TRANSIENT ? usualTransient : NO_SPACE;
    int number = fault.number() == null ? usual : fault.number();
    return switch (number) {
      case SYSTEM_UPDATE ->
          fatal(number, "Couldn't complete the operation due to a system update.");
      case UNAVAILABLE ->
          fatal(number, "The database is not currently available. Please retry the connection.");
      case 6005 -> fatal(number, "SHUTDOWN is in progress.");
      case 40197 -> fatal(number, "The service has encountered an error processing your request.");
      case 40501 -> fatal(number, "The service is currently busy.");
      default -> new SqlError(number, text(number));
    };
  }

  private static String text(int number) {
    return switch (number) {
      case 24556, 24706 -> "Snapshot isolation transaction aborted due to update conflict.";
      case 24801 -> "Your Fabric compute capacity has exceeded its limits. Try again later.";
      case 1205 -> "Transaction was deadlocked and has been chosen as the deadlock victim.";
      case NO_SPACE -> "Could not allocate space, because the filegroup is full.";
      default -> "Error " + number + " was raised on cue.";
    };
  }

  private static SqlError fatal(int number, String message) {
    return new SqlError(number, FATAL, 1, message);
  }
}
