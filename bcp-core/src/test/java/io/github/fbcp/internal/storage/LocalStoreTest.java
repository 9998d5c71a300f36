package io.github.fbcp.internal.storage;

import io.github.fbcp.TestWarehouse;
import io.github.fbcp.internal.server.Https;
import io.github.fbcp.local.LocalWarehouse;
import io.github.fbcp.local.Profile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The store, against the local warehouse's stage. */
class LocalStoreTest extends StoreContract {
  @RegisterExtension
  static final TestWarehouse FABRIC = TestWarehouse.local(Profile.FABRIC, LocalWarehouse.builder());

  @Override
  Store store() {
    String url = FABRIC.local().stage().replace("?", "/" + UUID.randomUUID() + "?");
    Path certificate = Path.of(FABRIC.local().environment().get("FBCP_SERVER_CERTIFICATE"));
    return new Storage(
            new Access(() -> url, null, null, "", Set.of(), false),
            Optional.empty(),
            new Https(certificate))
        .stage();
  }
}
