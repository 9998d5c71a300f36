package io.github.fbcp.internal.storage;

import io.github.fbcp.StorageCredential;
import io.github.fbcp.internal.failure.Failure;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about storage.
 *
 * @param stage gives its URL, and is asked only when that is needed
 * @param workspace where to stage if no stage is named
 * @param kind null to tell from the secret
 * @param secret empty for none
 * @param hosts those that sources may be on, though they are not Azure's
 * @param untrustedSources whether somebody else chooses the sources' URLs
 */
public record Access(
    @Nullable Supplier<String> stage,
    @Nullable String workspace,
    @Nullable StorageCredential kind,
    String secret,
    Set<String> hosts,
    boolean untrustedSources) {

  boolean names(String host) {
    return hosts.stream().anyMatch(named -> named.replaceFirst(":443$", "").equalsIgnoreCase(host));
  }

  /** Whether the secret would open this location, if it were of the right account. */
  boolean needsSecret(Location location) {
    return !secret.isEmpty()
        && kind != StorageCredential.WORKSPACE_IDENTITY
        && location.sas().isEmpty()
        && location.service() != Location.Service.ONELAKE;
  }

  /** The Blob endpoint that the secret names, if it is a whole SAS URL. */
  Optional<String> accountOfSecret() {
    // An account's own SAS URL has no container, which a location needs.
    return Optional.of(secret)
        .filter(Location::isUrl)
        .map(url -> Location.parse(url.replaceFirst("(?s)/?(\\?.*)?$", "/any")).blobEndpoint());
  }

  /** A URL's own SAS token outranks the secret, and OneLake takes neither. */
  Optional<CopyCredential> credentialFor(Location location) {
    boolean oneLake = location.service() == Location.Service.ONELAKE;
    if (location.sas().isPresent()) {
      if (oneLake) {
        throw Failure.usage("OneLake is opened with an Entra sign-in, not with a SAS token");
      }
      return location.sas().map(sas -> new CopyCredential(StorageCredential.SAS, sas));
    } else if (kind == StorageCredential.WORKSPACE_IDENTITY) {
      return Optional.of(new CopyCredential(kind, ""));
    } else if (oneLake || (kind == null && secret.isEmpty())) {
      return Optional.empty();
    } else if (secret.isEmpty()) {
      throw Failure.usage("--storage-credential needs its secret in FBCP_STORAGE_SECRET");
    }
    String token = Location.isUrl(secret) ? secret.substring(secret.indexOf('?') + 1) : secret;
    if (kind == StorageCredential.SAS || (kind == null && Location.isSas(token))) {
      return Optional.of(new CopyCredential(StorageCredential.SAS, Location.checkedSas(token)));
    } else if (secret.length() % 4 != 0 || !secret.matches("[A-Za-z0-9+/]+={0,2}")) {
      throw Failure.usage("what was given as a storage account's key is not one");
    }
    return Optional.of(new CopyCredential(StorageCredential.KEY, secret));
  }

  @Override
  public String toString() {
    return "Access" + hosts;
  }
}
