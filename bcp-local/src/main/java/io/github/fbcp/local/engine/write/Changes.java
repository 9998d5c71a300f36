package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.bind.Bound;
import io.github.fbcp.local.engine.bind.Field;
import io.github.fbcp.local.engine.bind.Scope;
import io.github.fbcp.local.engine.bind.Sources;
import io.github.fbcp.local.engine.store.Contents;
import io.github.fbcp.local.engine.store.Locks.Mode;
import io.github.fbcp.local.engine.store.Part;
import io.github.fbcp.local.engine.store.PartIds;
import io.github.fbcp.local.engine.store.PartWriter;
import io.github.fbcp.local.engine.store.Parts;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Expr;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs UPDATE and DELETE, by replacing the parts that hold a matching row. */
public record Changes(Binder binder, Statement.Change change) {
  private static final String MATCHES = "matches";

  /** Returns the count of matching rows. */
  public long apply() {
    Optional<Query.Named> listed =
        entries(change.from()).filter(this::isAliasOfTarget).findFirst().or(this::entryOfSameTable);
    Query.Named named = listed.orElse(change.table());
    if (change.with().stream()
        .anyMatch(cte -> binder.dialect().same(cte.name(), named.name().toString()))) {
      throw SqlError.unsupported("UPDATE or DELETE of a common table expression");
    }
    Query.Named hinted =
        new Query.Named(
            named.name(),
            null,
            Stream.concat(named.hints().stream(), change.table().hints().stream()).toList());
    Target target =
        new Target(
            binder,
            binder.sources().open(hinted, binder.dialect().isFabric() ? Mode.WRITE : Mode.ROWS));
    if (!binder.isOwner()) {
      throw new SqlError(
          229,
          14,
          5,
          "The "
              + (deletes() ? "DELETE" : "UPDATE")
              + " permission was denied on the object '"
              + target.table().name()
              + "', database '"
              + binder.dialect().database()
              + "', schema '"
              + target.table().schema()
              + "'.");
    }
    if (deletes() && change.from() == null && change.where() == null) {
      Parts all = target.parts();
      new Capturing(target).deleted(all);
      return record(target, all, Parts.NONE, all.total());
    }
    Query.From from =
        change.from() == null
            ? named
            : listed.isPresent()
                ? change.from()
                : new Query.Join("CROSS", named, change.from(), null);
    return rewrite(target, matches(target, named, from));
  }

  /** A query for the part and position of each matching row and, for an UPDATE, its new values. */
  private String matches(Target target, Query.Named named, Query.From from) {
    Scope outer = Scope.EMPTY.withCtes(change.with());
    Sources.Clause clause = binder.sources().from(from, outer);
    Scope scope = outer.inner(clause.sources());
    Scope.Source source =
        clause.sources().stream()
            .filter(entry -> entry.entry().equals(named))
            .findFirst()
            .orElseThrow();
    String position = source.alias() + ".position";
    return "SELECT "
        + (clause.sources().size() > 1 ? "DISTINCT ON (" + position + ") " : "")
        + source.alias()
        + ".part, "
        + position
        + (deletes() ? "" : ", " + newValues(target, source, scope))
        + clause.sql()
        + " WHERE "
        + position
        + " IS NOT NULL"
        + (change.where() == null ? "" : " AND " + binder.condition(change.where(), scope));
  }

  private String newValues(Target target, Scope.Source source, Scope scope) {
    Map<TableColumn, Bound> values = new HashMap<>();
    for (Field field : source.fields()) {
      TableColumn column = Objects.requireNonNull(field.origin());
      values.put(column, column.isRowVersion() ? target.fillerSql(column) : field.value());
    }
    List<TableColumn> columns =
        target.columns(change.assignments().stream().map(Statement.Assignment::column).toList());
    for (int i = 0; i < columns.size(); i++) {
      TableColumn column = columns.get(i);
      if (column.isIdentity() || column.isRowVersion()) {
        throw new SqlError(
            column.isRowVersion() ? 272 : 8102,
            "Cannot update the identity or timestamp column '" + column.name() + "'.");
      }
      Expr value = change.assignments().get(i).value();
      values.put(
          column,
          value instanceof Expr.Default
              ? target.fillerSql(column)
              : target.stored(binder.value(value, scope), column));
    }
    return target.selectList(column -> Objects.requireNonNull(values.get(column)));
  }

  private long rewrite(Target target, String matches) {
    Capturing capturing = new Capturing(target);
    try (PartWriter writer = target.transaction().newPart(target.table())) {
      long count = writer.remember(MATCHES, matches);
      if (count == 0) {
        return record(target, Parts.NONE, Parts.NONE, 0);
      }
      List<Long> ids = new ArrayList<>();
      target
          .duck()
          .query(
              "SELECT DISTINCT part FROM " + MATCHES,
              List.of(SqlType.BIGINT),
              row -> ids.add((Long) row[0]));
      PartIds touched = PartIds.of(ids);
      String untouched =
          "SELECT * FROM (" + target.scan(touched) + ") ANTI JOIN " + MATCHES + " USING (position)";
      capturing.rewriting(writer, target.scan(touched), MATCHES, deletes());
      writer.addAll(
          untouched
              + (deletes() ? "" : " UNION ALL SELECT * FROM " + MATCHES)
              + " ORDER BY position");
      writer.forget(MATCHES);
      Part replacement = writer.finish(0);
      Parts affected = new Parts(touched, replacement.rows() + (deletes() ? count : 0), 0);
      if (!deletes()) {
        target.checkNulls(replacement);
        target.checkKeys(affected, replacement);
      }
      capturing.rewritten();
      return record(target, affected, Parts.of(replacement), count);
    }
  }

  private long record(Target target, Parts removed, Parts added, long count) {
    if (count > 0 || binder.dialect().has(Quirk.EMPTY_UPDATE_CONFLICTS)) {
      target.transaction().write(target.table(), Contents.Write.REWRITE, removed, added);
    }
    return count;
  }

  private boolean deletes() {
    return change.assignments().isEmpty();
  }

  private boolean isAliasOfTarget(Query.Named entry) {
    return entry.alias() != null
        && binder.dialect().same(entry.alias(), change.table().name().toString());
  }

  /** The target's table in the FROM clause: its only mention, or the one without an alias. */
  private Optional<Query.Named> entryOfSameTable() {
    List<Query.Named> same =
        entries(change.from())
            .filter(entry -> binder.dialect().same(qualified(entry), qualified(change.table())))
            .toList();
    if (same.size() > 1 && same.stream().allMatch(entry -> entry.alias() != null)) {
      throw new SqlError(8154, "The table '" + change.table().name() + "' is ambiguous.");
    }
    return same.stream().filter(entry -> same.size() == 1 || entry.alias() == null).findFirst();
  }

  private String qualified(Query.Named entry) {
    return Sources.schemaOf(entry.name(), binder.dialect()) + "." + entry.name().last();
  }

  private static Stream<Query.Named> entries(Query.@Nullable From from) {
    if (from instanceof Query.Join join) {
      return Stream.concat(entries(join.left()), entries(join.right()));
    }
    return from instanceof Query.Named named ? Stream.of(named) : Stream.empty();
  }
}
