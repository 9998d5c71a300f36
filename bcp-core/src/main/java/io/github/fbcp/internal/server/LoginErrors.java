package io.github.fbcp.internal.server;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Causes;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;

/** Tells why a connection could not be had. */
final class LoginErrors {
  private static final Set<Integer> NO_SUCH_DATABASE = Set.of(4060, 4063, 4064, 911);
  private static final Set<Integer> LOGIN_REFUSED =
      Set.of(18456, 18452, 18470, 18486, 18487, 18488);

  private LoginErrors() {}

  static ErrorCode codeOf(SQLException e) {
    if (certificateFault(e).isPresent()) {
      return ErrorCode.CERTIFICATE_REFUSED;
    } else if (NO_SUCH_DATABASE.contains(e.getErrorCode())
        || ServerErrors.message(e).contains("database was not found")) {
      return ErrorCode.DATABASE_NOT_FOUND;
    }
    return LOGIN_REFUSED.contains(e.getErrorCode())
        ? ErrorCode.SIGN_IN_FAILED
        : ErrorCode.CONNECTION_FAILED;
  }

  static Optional<CertificateException> certificateFault(SQLException e) {
    return Causes.find(e, CertificateException.class);
  }
}
