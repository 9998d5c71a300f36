package io.github.fbcp.cli.options;

import io.github.fbcp.StorageCredential;
import io.github.fbcp.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where files are staged, and what opens storage. */
public final class StorageOptions {
  @Option(
      names = "--stage",
      paramLabel = "URL",
      description =
          "A folder in OneLake, ADLS Gen2 or Blob Storage to stage files in for COPY INTO. Default: FBCP_STAGE.")
  @Nullable String stage;

  @Option(
      names = "--storage-credential",
      paramLabel = "KIND",
      converter = Converters.StorageKey.class,
      description =
          "sas or key, with the secret in FBCP_STORAGE_SECRET, or workspace-identity. Default: your Entra sign-in.")
  @Nullable StorageCredential credential;

  @Option(
      names = "--storage-host",
      paramLabel = "HOST[:PORT]",
      description =
          "Allow sources on this host, which is not Azure's. It gets no Entra token. Default: FBCP_STORAGE_HOST.")
  List<String> hosts = new ArrayList<>();

  public void applyTo(Warehouse.Builder builder, Map<String, String> environment) {
    Optional.ofNullable(stage).ifPresent(builder::stage);
    Optional.ofNullable(credential).ifPresent(builder::storageCredential);
    hosts.forEach(builder::storageHost);
    // A local warehouse's builder has not seen the user's environment.
    Optional.ofNullable(environment.get("FBCP_STORAGE_SECRET")).ifPresent(builder::storageSecret);
    Optional.ofNullable(environment.get("FBCP_STORAGE_HOST")).ifPresent(builder::storageHost);
  }
}
