package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.Quirk;
import io.github.fbcp.local.engine.bind.Binder;
import io.github.fbcp.local.engine.store.Dialect;
import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Query;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.type.Column;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What an INSERT BULK statement says: its table, its columns and the types of their values. */
public final class BulkColumns {
  private static final Set<String> HINTS =
      Set.of(
          "CHECK_CONSTRAINTS",
          "FIRE_TRIGGERS",
          "KEEP_NULLS",
          "TABLOCK",
          "ROWS_PER_BATCH",
          "KILOBYTES_PER_BATCH",
          "ALLOW_ENCRYPTED_VALUE_MODIFICATIONS");

  private final Target target;
  private final List<TableColumn> columns;
  private final List<SqlType> declared = new ArrayList<>();

  private BulkColumns(Target target, List<TableColumn> columns) {
    this.target = target;
    this.columns = columns;
  }

  /** Locks the table and checks the statement. */
  public static BulkColumns of(Statement.InsertBulk statement, Binder binder) {
    Dialect dialect = binder.dialect();
    if (dialect.has(Quirk.BULK_REFUSED)) {
      throw new SqlError(22424, "INSERT is not a supported statement type.");
    }
    for (String hint : statement.hints()) {
      // Whether Fabric takes ORDER is not known.
      if (hint.equals("ORDER") ? dialect.isFabric() : !HINTS.contains(hint)) {
        throw SqlError.unsupported("the bulk load hint " + hint);
      }
    }
    Target target = Target.forInsert(new Query.Named(statement.table(), null, List.of()), binder);
    // The columns must exist. There is no clustered index whose order the rows could break.
    statement.order().forEach(column -> target.columns(List.of(column)));
    BulkColumns result =
        new BulkColumns(
            target,
            target.columns(statement.columns().stream().map(Statement.ColumnSpec::name).toList()));
    for (Statement.ColumnSpec spec : statement.columns()) {
      result.declare(spec, dialect);
    }
    return result;
  }

  Target target() {
    return target;
  }

  List<TableColumn> columns() {
    return columns;
  }

  /** The conversions from the types that the rows announce, which must be the declared ones. */
  Conversion[] conversions(List<Column> announced) {
    if (announced.size() != columns.size()) {
      throw new SqlError(
          4804,
          "While reading current row from host, a premature end-of-message was encountered: the rows have "
              + announced.size()
              + " columns, but INSERT BULK listed "
              + columns.size()
              + ".");
    }
    Conversion[] conversions = new Conversion[columns.size()];
    for (int i = 0; i < conversions.length; i++) {
      SqlType type = announced.get(i).type();
      if (!shape(type).equals(shape(declared.get(i)))) {
        throw new SqlError(
            4816,
            "Invalid column type from bcp client for colid "
                + (i + 1)
                + ": "
                + type
                + " was sent, but "
                + declared.get(i)
                + " was declared.");
      }
      conversions[i] = new Conversion(type, columns.get(i).type(), Conversion.Mode.STORE);
    }
    return conversions;
  }

  private void declare(Statement.ColumnSpec spec, Dialect dialect) {
    TableColumn column = columns.get(declared.size());
    SqlType type = ColumnDesign.type(spec, dialect);
    if (dialect.has(Quirk.BULK_REFUSES_FOREIGN_TYPES)) {
      FabricRules.checkType(spec.name(), type);
    }
    if (column.isIdentity() && dialect.has(Quirk.BULK_REFUSES_IDENTITY)) {
      throw new SqlError(
          24813,
          "Cannot insert explicit value for identity column in table '"
              + target.table().name()
              + "'.");
    }
    declared.add(new Conversion(type, column.type(), Conversion.Mode.STORE).from());
  }

  /** What two types must share for their values to look alike on the wire. */
  private static String shape(SqlType type) {
    Kind kind = type.kind();
    if (kind.isUtf16()) {
      return "unicode " + type.length();
    }
    if (kind.isText() || kind.isBinary()) {
      return (kind.isText() ? "text " : "binary ") + type.length();
    }
    return kind == Kind.NUMERIC
        ? SqlType.decimal(type.precision(), type.scale()).toString()
        : type.toString();
  }
}
