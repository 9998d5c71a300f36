package io.github.fbcp.local.engine.bind;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.local.engine.store.Catalog;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.Storage;
import io.github.fbcp.local.engine.store.Table;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A capture instance of change data capture. Like SQL Server, the local warehouse lists these in an
 * ordinary table of the schema cdc.
 *
 * @param changes the change table: five columns of its own, then the captured ones
 * @param start the oldest LSN that may be asked for
 */
@SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
public record Capture(String instance, Table source, Table changes, byte[] start, boolean net) {
  public static final String SCHEMA = "cdc";
  private static final String INSTANCES = "change_tables";
  public static final String COMMITS = "lsn_time_mapping";
  public static final SqlType LSN = SqlType.binary(Kind.BINARY, 10);

  private static final int OWN_COLUMNS = 5;

  /** The instances whose tables are still there. */
  public static List<Capture> all(Environment environment) {
    Catalog catalog = environment.transaction().view();
    Dialect dialect = environment.dialect();
    Table listing = catalog.table(SCHEMA, INSTANCES, dialect).orElse(null);
    List<Capture> all = new ArrayList<>();
    if (listing == null || dialect.isFabric()) {
      return all;
    }
    String scan = Storage.scan(listing, catalog.contents(listing).parts().ids(), 0);
    environment
        .duck()
        .query(
            "SELECT * EXCLUDE (part, position) FROM (" + scan + ")",
            listing.columns().stream().map(TableColumn::type).toList(),
            row -> {
              Table source = catalog.tables().get((Long) row[1]);
              Table changes = catalog.table(SCHEMA, row[0] + "_CT", dialect).orElse(null);
              if (source != null && changes != null) {
                byte[] start = (byte[]) requireNonNull(row[2]);
                boolean net = row[3] instanceof Boolean set ? set : Objects.equals(row[3], 1L);
                all.add(new Capture(String.valueOf(row[0]), source, changes, start, net));
              }
            });
    return all;
  }

  public static List<Capture> of(Table table, Environment environment) {
    return environment.dialect().same(table.schema(), SCHEMA)
        ? List.of()
        : all(environment).stream().filter(each -> each.source.id() == table.id()).toList();
  }

  public static Optional<Capture> named(String instance, Environment environment) {
    return all(environment).stream()
        .filter(each -> environment.dialect().same(each.instance, instance))
        .findAny();
  }

  public List<TableColumn> captured() {
    return changes.columns().subList(OWN_COLUMNS, changes.columns().size());
  }

  /** The columns of the source's primary key. */
  public List<TableColumn> key() {
    return source.keys().stream()
        .filter(Table.Key::primary)
        .flatMap(key -> key.columns().stream().map(source::column))
        .toList();
  }
}
