package io.github.fbcp.cli.terminal;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FbcpException;
import io.github.fbcp.LoadResult;

/** What a script learns from a command's end. */
public final class ExitCode {
  public static final int OK = 0;
  public static final int FAILED = 1;
  public static final int USAGE = 2;
  public static final int PARTIAL = 3;
  public static final int UNKNOWN = 4;

  private ExitCode() {}

  static int of(FbcpException e) {
    return switch (e.result().map(LoadResult::status).orElse(LoadResult.Status.FAILED)) {
      case PARTIAL -> PARTIAL;
      case UNKNOWN -> UNKNOWN;
      default -> e.code() == ErrorCode.USAGE ? USAGE : FAILED;
    };
  }
}
