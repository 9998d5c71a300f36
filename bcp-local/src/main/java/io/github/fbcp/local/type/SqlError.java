package io.github.fbcp.local.type;

/** An error as the server reports it to the client. */
public final class SqlError extends RuntimeException {
  private static final int STORAGE_FAILED = 8630;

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

  public static SqlError syntaxNear(String text) {
    return new SqlError(102, 15, 1, "Incorrect syntax near '" + text + "'.");
  }

  /**
   * Refuses a value of a bulk load that is longer than its column announced. Columns count from 1.
   */
  public static SqlError badBulkLength(int column) {
    return new SqlError(
        4815, "Received an invalid column length from the bcp client for colid " + column + ".");
  }

  /** Reports a failure of DuckDB or of the disk, which no real server would have had. */
  public static SqlError storageFailed(String reason) {
    return new SqlError(STORAGE_FAILED, 17, 1, "The local warehouse's storage failed: " + reason);
  }

  public boolean isStorageFailure() {
    return number == STORAGE_FAILED;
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
