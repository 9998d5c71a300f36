package io.github.fbcp.internal.storage;

import io.github.fbcp.internal.failure.Failure;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * Keeps the storage secret to one account: that of its own URL, or else that of a stage that needs
 * it, or else the only one that the user names.
 */
final class SecretScope {
  private static final String WHOLE_URL =
      "a whole SAS URL in FBCP_STORAGE_SECRET, as in https://ACCOUNT.blob.core.windows.net/?TOKEN";

  private final Access access;
  private final Supplier<Optional<Location>> stage;
  private final AtomicReference<String> firstNamed = new AtomicReference<>("");

  SecretScope(Access access, Supplier<Optional<Location>> stage) {
    this.access = access;
    this.stage = stage;
  }

  /** Fails if the secret may as well be meant for another account that has been named. */
  Optional<CopyCredential> credentialFor(Location location) {
    if (isForAnotherAccount(location)) {
      return Optional.empty();
    } else if (access.needsSecret(location)) {
      claim(location.blobEndpoint());
    }
    return access.credentialFor(location);
  }

  /** The same for a source, which somebody other than the secret's owner may have chosen. */
  Optional<CopyCredential> credentialForSource(Location source) {
    if (access.untrustedSources()
        && access.needsSecret(source)
        && access.accountOfSecret().isEmpty()
        && !isForAnotherAccount(source)) {
      throw Failure.usage("the storage secret names no account, so it opens no client's source")
          .in(source.toString())
          .use("a SAS token at the end of the source's URL")
          .use("a server that is started with " + WHOLE_URL);
    }
    return credentialFor(source);
  }

  private boolean isForAnotherAccount(Location location) {
    return access.needsSecret(location)
        && access
            .accountOfSecret()
            .or(() -> stage.get().filter(access::needsSecret).map(Location::blobEndpoint))
            .filter(account -> !account.equals(location.blobEndpoint()))
            .isPresent();
  }

  private void claim(String account) {
    String first = firstNamed.updateAndGet(named -> named.isEmpty() ? account : named);
    if (!first.equals(account)) {
      throw Failure.usage(
              "the storage secret does not say whether it is for " + first + " or for " + account)
          .use(WHOLE_URL)
          .use("--stage in the secret's account")
          .use("a SAS token at the end of each other account's URL");
    }
  }
}
