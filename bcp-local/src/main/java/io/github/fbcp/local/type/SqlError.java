package io.github.fbcp.local.type;

/** An error as the server reports it to the client. */
public final class SqlError extends RuntimeException {
  private final int number;
  private final int severity;
  private final int state;

  public SqlError(int number, int severity, int state, String message) {
    super(message, null, false, false);
    this.number = number;
    this.severity = severity;
    this.state = state;
  }

  /** An error that the user can correct: severity 16, state 1. */
  public SqlError(int number, String message) {
    this(number, 16, 1, message);
  }

  /** Refuses something that a real server may accept, but this one does not know. */
  public static SqlError unsupported(String what) {
    return new SqlError(40517, "The local warehouse does not support " + what + ".");
  }

  /** Refuses a statement that would grow beyond reason. */
  public static SqlError tooComplex() {
    return new SqlError(
        8623, "The query processor ran out of internal resources. Please simplify the query.");
  }

  public int number() {
    return number;
  }

  public int severity() {
    return severity;
  }

  public int state() {
    return state;
  }

  public String message() {
    return String.valueOf(getMessage());
  }
}
