package io.github.fbcp.local.engine.write;

import io.github.fbcp.local.engine.store.TableColumn;
import io.github.fbcp.local.sql.Statement;
import io.github.fbcp.local.sql.TypeName;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What Fabric Warehouse refuses in a table's definition, with its own error numbers. */
final class FabricRules {
  private static final Set<Kind> KINDS =
      EnumSet.of(
          Kind.BIT,
          Kind.SMALLINT,
          Kind.INT,
          Kind.BIGINT,
          Kind.DECIMAL,
          Kind.NUMERIC,
          Kind.REAL,
          Kind.FLOAT,
          Kind.DATE,
          Kind.TIME,
          Kind.DATETIME2,
          Kind.CHAR,
          Kind.VARCHAR,
          Kind.VARBINARY,
          Kind.UNIQUEIDENTIFIER);
  private static final Set<Kind> UNCLUSTERABLE =
      EnumSet.of(Kind.BIT, Kind.VARBINARY, Kind.UNIQUEIDENTIFIER);
  private static final int MAX_CLUSTER_COLUMNS = 4;

  private FabricRules() {}

  static void checkType(String column, SqlType type) {
    if (!KINDS.contains(type.kind())) {
      throw unsupportedType(type.toString(), column);
    }
    if (type.kind().hasFraction() && type.scale() > 6) {
      throw new SqlError(
          24597,
          "An integer precision value between 0 and 6 must be specified for the data type "
              + type.kind().sqlName()
              + " in column '"
              + column
              + "'.");
    }
  }

  static void checkColumn(Statement.ColumnSpec spec) {
    TypeName type = spec.type();
    if (type == null || spec.expression() != null) {
      throw unsupportedKeyword(type == null ? "AS" : "DEFAULT");
    }
    if (type.name().equals("json") || type.name().equals("vector")) {
      throw unsupportedType(type.name(), spec.name());
    }
    if (spec.identity() != null && !type.name().equals("bigint")) {
      throw new SqlError(
          24741, "Identity column '" + spec.name() + "' must be of data type BIGINT.");
    }
    if (spec.identity() != null && !spec.identity().isEmpty()) {
      throw new SqlError(
          24742,
          "Identity column '" + spec.name() + "' does not support specifying SEED or INCREMENT.");
    }
  }

  static void checkName(String name, boolean schema) {
    String what = schema ? "schema" : "table";
    if (name.contains("/") || name.contains("\\")) {
      throw new SqlError(
          schema ? 24728 : 24576,
          "The " + what + " name '" + name + "' cannot contain '/' or '\\'.");
    }
    if (name.endsWith(".")) {
      throw new SqlError(
          schema ? 24729 : 24727, "The " + what + " name '" + name + "' cannot end with '.'.");
    }
  }

  static void checkClustering(List<TableColumn> columns) {
    if (columns.size() > MAX_CLUSTER_COLUMNS) {
      throw new SqlError(24731, "CLUSTER BY takes from 1 to " + MAX_CLUSTER_COLUMNS + " columns.");
    }
    for (TableColumn column : columns) {
      if (UNCLUSTERABLE.contains(column.type().kind())
          || column.type().isMax()
          || column.isIdentity()) {
        throw SqlError.unsupported(
            "CLUSTER BY on the "
                + (column.isIdentity() ? "identity" : column.type())
                + " column '"
                + column.name()
                + "', nor does Fabric");
      }
    }
  }

  static SqlError unsupportedKeyword(String keyword) {
    return new SqlError(
        24584,
        "The "
            + keyword
            + " keyword is not supported in this statement in this edition of SQL Server.");
  }

  private static SqlError unsupportedType(String type, String column) {
    return new SqlError(
        24574,
        "The data type '"
            + type
            + "' in column '"
            + column
            + "' is not supported in this edition of SQL Server.");
  }
}
