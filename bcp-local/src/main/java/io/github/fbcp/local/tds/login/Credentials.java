package io.github.fbcp.local.tds.login;

import io.github.fbcp.local.Profile;
import io.github.fbcp.local.type.SqlError;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The secrets that a server has issued: access tokens as Fabric, passwords as SQL Server. */
public final class Credentials {
  private static final int LOGIN_FAILED = 18456;
  private static final String TOKEN_USER = "<token-identified principal>";

  private record Grant(String secret, Account account, Instant expiry) {
    @Override
    public String toString() {
      return account.user();
    }
  }

  private final Profile profile;
  private final SecureRandom random = new SecureRandom();
  private final Queue<Grant> grants = new ConcurrentLinkedQueue<>();

  public Credentials(Profile profile) {
    this.profile = profile;
  }

  /** Makes a new secret, with which an account can log in until it expires. */
  public String issue(Account account, Instant expiry) {
    byte[] bytes = new byte[24];
    random.nextBytes(bytes);
    String secret = HexFormat.of().formatHex(bytes);
    grants.add(new Grant(secret, account, expiry));
    return secret;
  }

  /** Returns the account that a request proves, or throws the real server's refusal. */
  public Account admit(LoginRequest request, String database) {
    return profile == Profile.FABRIC
        ? admitToFabric(request, database)
        : admitToSqlServer(request, database);
  }

  public static SqlError expiredToken() {
    return refusal(TOKEN_USER, " Token is expired.");
  }

  private Account admitToFabric(LoginRequest request, String database) {
    if (request.token == null) {
      throw refusal(request.user, " Fabric has no SQL logins: sign in with an access token.");
    }
    Grant grant =
        find(request.token).orElseThrow(() -> refusal(TOKEN_USER, " Incorrect or invalid token."));
    if (!Instant.now().isBefore(grant.expiry())) {
      throw expiredToken();
    }
    if (!request.database.equals(database)) {
      throw refusal(
          TOKEN_USER,
          " Reason: Authentication was successful, but the database was not found or you have"
              + " insufficient permissions to connect to it.");
    }
    return grant.account();
  }

  private Account admitToSqlServer(LoginRequest request, String database) {
    if (request.token != null) {
      throw refusal(TOKEN_USER, " The server is not currently configured to accept this token.");
    }
    Account account =
        find(request.password)
            .map(Grant::account)
            .filter(found -> found.user().equalsIgnoreCase(request.user))
            .orElseThrow(() -> refusal(request.user, ""));
    if (!request.database.isEmpty() && !request.database.equalsIgnoreCase(database)) {
      throw new SqlError(
          4060,
          11,
          1,
          "Cannot open database \""
              + request.database
              + "\" requested by the login. The login failed.");
    }
    return account;
  }

  /** Compares in constant time, so that no delay shows how much of a guess was right. */
  private Optional<Grant> find(String secret) {
    byte[] offered = secret.getBytes(StandardCharsets.UTF_8);
    return grants.stream()
        .filter(g -> MessageDigest.isEqual(g.secret().getBytes(StandardCharsets.UTF_8), offered))
        .findFirst();
  }

  private static SqlError refusal(String user, String reason) {
    return new SqlError(LOGIN_FAILED, 14, 1, "Login failed for user '" + user + "'." + reason);
  }
}
