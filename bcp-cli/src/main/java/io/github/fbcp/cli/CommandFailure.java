package io.github.fbcp.cli;

import io.github.fbcp.ErrorCode;

/** A failure that the command finds itself, and not through the library. */
final class CommandFailure extends RuntimeException {
  private final ErrorCode code;

  CommandFailure(ErrorCode code, String message) {
    super(message);
    this.code = code;
  }

  static CommandFailure usage(String message) {
    return new CommandFailure(ErrorCode.USAGE, message);
  }

  ErrorCode code() {
    return code;
  }
}
