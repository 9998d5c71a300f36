package io.github.fbcp.local;

import java.io.File;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** TLS for the tests' own clients. */
public final class Trust {
  private Trust() {}

  public static SSLContext only(LocalWarehouse warehouse)
      throws GeneralSecurityException, IOException {
    File trustStore = new File(warehouse.jdbcProperties().getProperty("trustStore"));
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(KeyStore.getInstance(trustStore, new char[0]));
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
