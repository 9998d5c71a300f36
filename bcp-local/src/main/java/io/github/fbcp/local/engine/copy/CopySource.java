package io.github.fbcp.local.engine.copy;

import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Duck;
import io.github.fbcp.local.storage.Container;
import io.github.fbcp.local.storage.Containers;
import io.github.fbcp.local.storage.Scratch;
import io.github.fbcp.local.type.SqlError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The files of one COPY INTO, each brought in turn to where it can be read. */
public final class CopySource {
  /** Reads one file. It is at a generated path, so that no user's text reaches DuckDB. */
  public interface Reader {
    void read(String url, Path file) throws IOException;
  }

  private final Container container;
  private final List<Location> locations;
  private final Dialect dialect;
  private final Duck duck;

  public CopySource(List<String> urls, CopyOptions options, Containers containers, Binder binder) {
    dialect = binder.dialect();
    duck = binder.duck();
    locations =
        urls.stream().map(url -> Location.of(url, options.sas("CREDENTIAL"), containers)).toList();
    container = locations.get(0).container();
    if (locations.stream().anyMatch(each -> !each.container().url().equals(container.url()))) {
      throw new SqlError(13807, "All locations must be in one storage account and container.");
    }
  }

  public void forEach(Scratch scratch, Reader reader) {
    for (Location location : locations) {
      duck.checkCancelled();
      for (String name : location.files(dialect)) {
        duck.checkCancelled();
        read(name, scratch.newFile(), reader);
      }
    }
  }

  Container container() {
    return container;
  }

  private void read(String name, Path file, Reader reader) {
    String url = container.url() + "/" + name;
    try {
      container.fetch(name, file);
      reader.read(url, file);
      Files.delete(file);
    } catch (IOException e) {
      throw new SqlError(13822, "File '" + url + "' cannot be read: " + Location.reason(e));
    }
  }
}
