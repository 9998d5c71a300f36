package io.github.fbcp;

import io.github.fbcp.internal.server.Https;
import io.github.fbcp.internal.server.Tokens;
import io.github.fbcp.internal.storage.Access;
import io.github.fbcp.internal.storage.Storage;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a builder has been told about storage and the workspace. */
final class StorageSettings {
  @Nullable Supplier<String> stage;
  @Nullable String workspace;
  @Nullable StorageCredential credential;
  String secret = "";
  boolean untrustedSources;
  final Set<String> hosts = new HashSet<>();

  /** Null for the network. */
  @Nullable Https https;

  /** Opens only what is public, or has a SAS token in its URL. */
  static Storage none() {
    return new StorageSettings().build(null, Optional.empty());
  }

  Storage build(@Nullable Path certificate, Optional<Tokens> tokens) {
    Https clients = https == null ? new Https(certificate) : https;
    Access access =
        new Access(
            stage, workspace, credential, secret.strip(), Set.copyOf(hosts), untrustedSources);
    return new Storage(access, tokens, clients);
  }
}
