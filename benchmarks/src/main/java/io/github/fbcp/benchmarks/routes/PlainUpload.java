package io.github.fbcp.benchmarks.routes;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.Warehouse;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.route.CopyInto;
import io.github.fbcp.internal.server.Entra;
import io.github.fbcp.internal.server.Https;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.storage.Access;
import io.github.fbcp.internal.storage.Storage;
import io.github.fbcp.internal.storage.Store;
import io.github.fbcp.internal.storage.Upload;
import io.github.fbcp.internal.type.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What a script would do: upload the file as it is and run COPY INTO, with no check or ledger. */
@State(Scope.Benchmark)
public class PlainUpload {
  private @Nullable Store store;

  static boolean isPossible() {
    return RouteBenchmark.isLocal() || System.getenv("FBCP_STAGE") != null;
  }

  void load(
      Map<String, String> variables, Warehouse warehouse, Path file, Format format, String table)
      throws IOException {
    if (store == null) {
      store = open(variables);
    }
    String name = "benchmark-" + UUID.randomUUID() + "." + format;
    try (Session session = new Session(warehouse.connect());
        Upload upload = store.upload(name, new Cancellation())) {
      Files.copy(file, upload);
      upload.commit();
      CopyInto statement =
          new CopyInto(
              TableName.parse(table), format.name(), List.of(store.location().resolve(name)));
      if (format == Format.CSV) {
        statement.option("FIRSTROW", 2).option("ROWTERMINATOR", "0x0A");
      }
      statement.credential("CREDENTIAL", store.credential()).run(session, Files.size(file));
    } finally {
      store.delete(name);
    }
  }

  private static Store open(Map<String, String> variables) {
    Path certificate =
        Optional.ofNullable(variables.get("FBCP_SERVER_CERTIFICATE")).map(Path::of).orElse(null);
    return new Storage(
            new Access(
                () -> variables.getOrDefault("FBCP_STAGE", ""),
                null,
                null,
                variables.getOrDefault("FBCP_STORAGE_SECRET", ""),
                Set.of(),
                false),
            RouteBenchmark.isLocal()
                ? Optional.empty()
                : Entra.signIn(EntraAuth.DEFAULT, "").tokens(),
            new Https(certificate))
        .stage();
  }
}
