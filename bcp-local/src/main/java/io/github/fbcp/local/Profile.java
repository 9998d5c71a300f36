package io.github.fbcp.local;

/** The kind of server that a local warehouse stands in for. */
public enum Profile {
  /** Fabric Warehouse: its few types, case-sensitive names, snapshots and no enforced keys. */
  FABRIC,
  /** SQL Server: the legacy types, code pages, defaults, computed columns and enforced keys. */
  SQLSERVER
}
