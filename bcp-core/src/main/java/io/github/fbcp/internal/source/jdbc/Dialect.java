package io.github.fbcp.internal.source.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The databases that need something done their own way. */
enum Dialect {
  POSTGRESQL,
  SQL_SERVER,
  /** Either server, through MySQL's own driver. */
  MYSQL,
  /** Either server, through MariaDB's. */
  MARIADB,
  SQLITE,
  DUCKDB,
  OTHER;

  static Dialect of(Connection connection) throws SQLException {
    DatabaseMetaData facts = connection.getMetaData();
    return switch (facts.getDatabaseProductName()) {
      case "PostgreSQL" -> POSTGRESQL;
      case "Microsoft SQL Server" -> SQL_SERVER;
      case "MySQL", "MariaDB" -> facts.getDriverName().startsWith("MariaDB") ? MARIADB : MYSQL;
      case "SQLite" -> SQLITE;
      case "DuckDB" -> DUCKDB;
      default -> OTHER;
    };
  }

  /** A disconnected row set does not say where its rows came from. */
  static Dialect of(ResultSet rows) throws SQLException {
    Statement statement = rows.getStatement();
    return statement == null ? OTHER : of(statement.getConnection());
  }

  boolean isLikeMySql() {
    return this == MYSQL || this == MARIADB;
  }
}
