package io.github.fbcp.internal.source;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;

/** The sizes past which a source is refused. The constants are Fabric's own. */
public final class Limits {
  public static final int COLUMNS = 1024;
  public static final int FIELD_BYTES = 16 << 20;
  public static final int ROW_BYTES = 1 << 30;

  private Limits() {}

  public static Failure tooManyColumns() {
    return new Failure(ErrorCode.LIMIT_EXCEEDED, "there are more than 1,024 columns, the limit");
  }

  public static Failure fieldTooLong() {
    return new Failure(ErrorCode.LIMIT_EXCEEDED, "a field is longer than the limit of 16 MB");
  }

  public static Failure firstRowOfStreamTooLong() {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED, "the first row of a stream must end within its first 32 MB");
  }

  public static Failure rowTooLong() {
    return new Failure(ErrorCode.LIMIT_EXCEEDED, "the row is longer than the limit of 1 GB");
  }
}
