package io.github.fbcp.internal.inplace;

import io.github.fbcp.internal.commit.WorkTables;
import io.github.fbcp.internal.route.CopyInto;
import io.github.fbcp.internal.server.Session;
import io.github.fbcp.internal.source.file.StoredBlob;
import io.github.fbcp.internal.storage.Location;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.TableName;
import java.util.List;
import java.util.function.Consumer;

/** A work table into which COPY INTO has read some files of one container. */
record Landing(
    Session session,
    WorkTables tables,
    List<StoredBlob> files,
    TableName table,
    List<Column> columns) {
  private static final int FILES_PER_STATEMENT = 1000;

  /** Compressed files keep the server busy for longer than their size suggests. */
  private static final int UNPACKING = 10;

  /** Names each file, so that the server reads the ones that were looked at and no others. */
  static Landing copy(
      Session session,
      WorkTables tables,
      List<StoredBlob> files,
      String fileType,
      List<Column> columns,
      Consumer<CopyInto> options) {
    Landing landing = new Landing(session, tables, files, tables.create(session, columns), columns);
    for (int from = 0; from < files.size(); from += FILES_PER_STATEMENT) {
      List<Location> some =
          files.stream().skip(from).limit(FILES_PER_STATEMENT).map(StoredBlob::location).toList();
      CopyInto statement = new CopyInto(landing.table, fileType, some);
      options.accept(statement);
      statement
          .credential("CREDENTIAL", files.get(0).store().credential())
          .run(session, UNPACKING * landing.bytes());
    }
    return landing;
  }

  /** The same files again, with each of their rows whole in a column called line. */
  Landing lines(CsvForm form) {
    List<Column> line = List.of(Texts.column("line", SqlType.MAX));
    Landing lines = copy(session, tables, files, form.fileType(), line, form::describeLines);
    Checks checks = new Checks(lines);
    checks.declineIf("DATALENGTH(line) > " + Texts.LONGEST, "a row is longer than 1 MB");
    checks.run();
    return lines;
  }

  /** The columns as statements name them. */
  List<String> fields() {
    return columns.stream().map(column -> Sql.name(column.name())).toList();
  }

  private long bytes() {
    return files.stream().mapToLong(StoredBlob::size).sum();
  }

  long rows() {
    return session.count(table, UNPACKING * bytes());
  }

  <T> List<T> query(String sql, Session.RowMapper<T> mapper) {
    return session.query(sql, UNPACKING * bytes(), mapper);
  }
}
