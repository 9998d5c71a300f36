package io.github.fbcp.local.tds;

import io.github.fbcp.local.type.SqlError;

/** Carries a fault's error out of a request, past the session, to end the transaction with it. */
final class Abort extends RuntimeException {
  final SqlError error;

  Abort(SqlError error) {
    super(error.message(), null, false, false);
    this.error = error;
  }
}
