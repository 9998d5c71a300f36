package io.github.fbcp.cli.terminal;

import io.github.fbcp.ErrorCode;

/** A failure that the command finds itself, and not through the library. */
public final class CommandFailure extends RuntimeException {
  private final ErrorCode code;

  public CommandFailure(ErrorCode code, String message) {
    super(message);
    this.code = code;
  }

  public static CommandFailure usage(String message) {
    return new CommandFailure(ErrorCode.USAGE, message);
  }

  public ErrorCode code() {
    return code;
  }
}
