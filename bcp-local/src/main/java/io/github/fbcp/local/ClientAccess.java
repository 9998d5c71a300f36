package io.github.fbcp.local;

import io.github.fbcp.local.tds.Service;
import io.github.fbcp.local.tds.TdsServer;
import io.github.fbcp.local.tds.login.Account;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/**
 * What a client needs to reach a warehouse: its address, its users' secrets, and its certificate in
 * temporary files, which closing removes.
 */
final class ClientAccess implements AutoCloseable {
  private final Service service;
  private final int port;
  private final Map<Account, String> secrets = new EnumMap<>(Account.class);
  private final Path folder = Files.createTempDirectory("fbcp-local-");
  private final Path pem = folder.resolve("server.pem");
  private final Path trustStore = folder.resolve("server.jks");

  ClientAccess(Service service, int port) throws IOException {
    this.service = service;
    this.port = port;
    for (Account account : Account.values()) {
      secrets.put(account, service.credentials().issue(account, Instant.MAX));
    }
    Files.writeString(pem, service.certificate().pem());
    Files.write(trustStore, service.certificate().trustStore());
  }

  Map<String, String> environment(Account account) {
    Map<String, String> variables = new LinkedHashMap<>();
    variables.put("FBCP_SERVER", TdsServer.HOST + "," + port);
    variables.put("FBCP_DATABASE", service.database().name());
    variables.put("FBCP_SERVER_CERTIFICATE", pem.toString());
    if (service.profile() == Profile.FABRIC) {
      variables.put("FBCP_ACCESS_TOKEN", secrets.get(account));
    } else {
      variables.put("FBCP_USER", account.user());
      variables.put("FBCP_PASSWORD", secrets.get(account));
    }
    return Collections.unmodifiableMap(variables);
  }

  void writeEnvironment(Path file, String stageUrl) throws IOException {
    StringBuilder lines = new StringBuilder();
    environment(Account.OWNER).forEach((name, value) -> lines.append(name + "=" + value + "\n"));
    lines.append("FBCP_STAGE=" + stageUrl + "\n");
    // A temporary file is made for its owner alone.
    Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".fbcp-", ".tmp");
    try {
      Files.move(Files.writeString(draft, lines), file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  String jdbcUrl() {
    return "jdbc:sqlserver://" + TdsServer.HOST + ":" + port;
  }

  Properties jdbcProperties() {
    Properties properties = new Properties();
    properties.setProperty("databaseName", service.database().name());
    properties.setProperty("encrypt", "true");
    // The driver ignores its serverCertificate property unless encrypt is "strict".
    properties.setProperty("trustStore", trustStore.toString());
    if (service.profile() == Profile.FABRIC) {
      properties.setProperty("accessToken", secrets.get(Account.OWNER));
    } else {
      properties.setProperty("user", Account.OWNER.user());
      properties.setProperty("password", secrets.get(Account.OWNER));
    }
    return properties;
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(pem);
      Files.deleteIfExists(trustStore);
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
