package io.github.fbcp;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.file.OneWayInput;
import io.github.fbcp.internal.source.jdbc.CursorPart;
import io.github.fbcp.internal.storage.Storage;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.List;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** Where a load's rows come from. */
public abstract class Source {
  Source() {}

  /**
   * A file of CSV, Parquet or JSON, which may be compressed or zipped; a folder of them; or a named
   * pipe. Each file's format, dialect and header are found from its first rows.
   */
  public static FileSource file(Path file) {
    return FileSource.at(file);
  }

  /**
   * Files, folders and globs such as {@code drop/*.csv}, or https URLs of such in Azure storage. A
   * file named twice is loaded once.
   */
  public static FileSource files(String... pathsOrGlobs) {
    return FileSource.matching(List.of(pathsOrGlobs));
  }

  /**
   * The content of one file, for one load. The caller closes the stream.
   *
   * @param name what messages call it; an extension helps to tell its format
   */
  public static FileSource stream(InputStream content, String name) {
    return FileSource.reading(OneWayInput.of(content, name));
  }

  /** A data file of Microsoft's bcp, in character or native form. */
  public static BcpSource bcp(Path file) {
    return new BcpSource(file);
  }

  /** A table or query in the database at this JDBC URL. */
  public static JdbcSource jdbc(String url) {
    return new JdbcSource(url);
  }

  /** A table or query in the database that these connections reach. */
  public static JdbcSource jdbc(DataSource connections) {
    return new JdbcSource(connections);
  }

  /** The remaining rows of a result set or row set, for one load. The caller closes it. */
  public static Source of(ResultSet rows) {
    return new CursorSource(CursorPart.of(rows));
  }

  /** The rows of what was written for {@code SQLServerBulkCopy}, for one load. It is left open. */
  public static Source of(ISQLServerBulkData rows) {
    return new CursorSource(CursorPart.of(rows));
  }

  /** Called once for each run. Throws {@link Failure}. */
  abstract List<? extends Part> parts();

  /**
   * The same, with what only files need to know.
   *
   * @param table chooses among the tables of a layout's script
   * @param mayFindNone whether a folder or a glob may have no files yet
   * @param storage is asked for only if a source is a URL
   */
  List<? extends Part> parts(String table, boolean mayFindNone, Supplier<Storage> storage) {
    return parts();
  }

  /** Lets storage refuse the source's URLs before any of them is asked. */
  void announce(Supplier<Storage> storage) {}
}
