package io.github.fbcp.local;

import io.github.fbcp.local.tds.transport.ServerCertificate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The temporary files through which clients trust a warehouse's certificate. */
final class TrustFiles implements AutoCloseable {
  private final Path folder = Files.createTempDirectory("fbcp-local-");
  private final Path pem = folder.resolve("server.pem");
  private final Path trustStore = folder.resolve("server.jks");

  TrustFiles(ServerCertificate certificate) throws IOException {
    Files.writeString(pem, certificate.pem());
    Files.write(trustStore, certificate.trustStore());
  }

  String pem() {
    return pem.toString();
  }

  String trustStore() {
    return trustStore.toString();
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
