package io.github.fbcp.internal.storage;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.fabric.Fabric;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Https;
import io.github.fbcp.internal.server.Tokens;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Opens the stores of one warehouse, and decides what may be sent to which host. */
public final class Storage {
  private static final String SCOPE = "https://storage.azure.com/.default";

  private final Access access;
  private final Optional<Tokens> tokens;
  private final Https https;
  private final Fabric fabric;
  private final SecretScope secret;
  private @Nullable Location namedStage;
  private @Nullable Store stage;

  public Storage(Access access, Optional<Tokens> tokens, Https https) {
    this.access = access;
    this.tokens = tokens;
    this.https = https;
    fabric = new Fabric(https, tokens);
    secret = new SecretScope(access, this::namedStage);
  }

  public Fabric fabric() {
    return fabric;
  }

  /** Whether there is somewhere to stage. It starts and creates nothing. */
  public boolean hasStage() {
    return access.stage() != null || access.workspace() != null;
  }

  /** Fails if there is none, or if its URL or secret is ill-formed. It sends no request. */
  public void checkHasStage() {
    if (!hasStage()) {
      throw Failure.usage("COPY INTO needs a place to stage files")
          .use("--stage with a folder in OneLake, ADLS Gen2 or Blob Storage")
          .use("--workspace for a staging lakehouse");
    }
    namedStage().ifPresent(access::credentialFor);
  }

  /** Where to stage files. A workspace's staging lakehouse is made if it is missing. */
  public synchronized Store stage() {
    checkHasStage();
    stage = existingStage().orElseGet(this::newStage);
    prepareCopyFrom(stage);
    return stage;
  }

  /** The stage, unless there is none or it would have to be made. */
  public synchronized Optional<Store> existingStage() {
    String workspace = access.workspace();
    if (stage == null && access.stage() != null) {
      stage = folder(namedStage().orElseThrow());
    } else if (stage == null && workspace != null) {
      stage = fabric.stagingLakehouse(workspace).map(id -> inLakehouse(workspace, id)).orElse(null);
    }
    return Optional.ofNullable(stage);
  }

  /** A folder to write in. The user has named it, and so its host. */
  public Store folder(Location named) {
    return open(withIds(named), secret.credentialFor(named));
  }

  private synchronized Optional<Location> namedStage() {
    if (namedStage == null && access.stage() != null) {
      namedStage = Location.parse(access.stage().get());
    }
    return Optional.ofNullable(namedStage);
  }

  private Store newStage() {
    String workspace = requireNonNull(access.workspace());
    return inLakehouse(workspace, fabric.makeStagingLakehouse(workspace));
  }

  private Store inLakehouse(String workspace, String lakehouse) {
    Location files =
        Location.parse(
            "https://onelake.dfs.fabric.microsoft.com/%s/%s/Files/fbcp"
                .formatted(fabric.workspaceId(workspace), lakehouse));
    return open(files, secret.credentialFor(files));
  }

  /** Fails, before any of these sources is asked, if the secret's account is in doubt. */
  public void announce(List<String> urls) {
    urls.stream()
        .map(Location::parse)
        .filter(this::mayHoldSources)
        .forEach(secret::credentialForSource);
  }

  private boolean mayHoldSources(Location location) {
    return location.service() != Location.Service.OTHER
        || access.names(location.host())
        || namedStage().filter(named -> named.host().equals(location.host())).isPresent();
  }

  /** A source's location as COPY INTO takes it, if its host is Azure's or the user has named it. */
  public Location source(String url) {
    Location location = Location.parse(url);
    if (!mayHoldSources(location)) {
      throw new Failure(
              ErrorCode.UNSUPPORTED,
              "the host " + location.host() + " is not OneLake, ADLS Gen2 or Blob Storage")
          .advise("Download the file first, or pipe it into standard input, which is named -.")
          .use("--storage-host " + location.host() + " if it speaks Blob Storage's API");
    }
    return withIds(location);
  }

  /** The whole container of a location that {@link #source} gave. */
  public Store container(Location source) {
    return open(source.at(source.container(), ""), secret.credentialForSource(source));
  }

  /** Does what the caller's identity needs before the server can read there in its name. */
  public void prepareCopyFrom(Store store) {
    if (needsIdentityOutsideAzure(store)) {
      throw Failure.usage("COPY INTO is lent no Entra identity for a host that is not Azure's")
          .in(store.location().toString())
          .use("a SAS token at the end of the URL")
          .use("a token or key in FBCP_STORAGE_SECRET");
    } else if (needsIdentity(store)) {
      tokens.ifPresent(entra -> fabric.introduce(entra.get(SCOPE)));
    }
  }

  /** Whether COPY INTO would have to show an Entra identity to a host that is not Azure's. */
  public static boolean needsIdentityOutsideAzure(Store store) {
    return store.location().service() == Location.Service.OTHER && needsIdentity(store);
  }

  private static boolean needsIdentity(Store store) {
    return store.credential().filter(given -> !given.secret().isEmpty()).isEmpty();
  }

  /** COPY INTO takes no names in OneLake, and in some tenants OneLake itself does not. */
  private Location withIds(Location location) {
    if (location.service() != Location.Service.ONELAKE) {
      return location;
    }
    String[] steps = location.path().split("/", 2);
    if (steps.length < 2 || !steps[1].matches("(?s)(Files|Tables)(/.*)?")) {
      throw Failure.usage("a path in OneLake goes WORKSPACE/ITEM/Files/...")
          .in(location.toString());
    }
    String workspace = fabric.workspaceId(location.container());
    return location.at(workspace, fabric.itemId(location.container(), steps[0]) + "/" + steps[1]);
  }

  private Store open(Location location, Optional<CopyCredential> credential) {
    try {
      if (location.service() == Location.Service.OTHER) {
        return new BlobStore(location, credential, Optional.empty(), https.toNamedHosts());
      }
      Optional<Supplier<String>> bearer = tokens.map(entra -> () -> entra.get(SCOPE));
      return new BlobStore(location, credential, bearer, https.toAzure());
    } catch (NoClassDefFoundError e) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "storage needs azure-storage-blob and azure-core-http-jdk-httpclient on the class path",
          e);
    }
  }
}
