package io.github.fbcp.local;

/**
 * Behaviour that Fabric Warehouse may or may not have. Each is off unless asked for, and applies to
 * {@link Profile#FABRIC} only. A careful client is right with any of them on.
 */
public enum Quirk {
  /** A bulk copy commits by itself, so its rows survive a rollback of the open transaction. */
  BULK_IGNORES_TRANSACTION,
  /** A failed or cancelled bulk batch commits the first half of the rows that it had accepted. */
  FAILED_BULK_KEEPS_ROWS,
  /** Of two concurrent bulk copies into one table, the second to commit fails with 24556. */
  CONCURRENT_BULK_CONFLICTS,
  /** An insert conflicts with a concurrent UPDATE or DELETE of the same table. */
  INSERT_CONFLICTS_WITH_UPDATE,
  /** An UPDATE or DELETE that matches no row conflicts like one that does. */
  EMPTY_UPDATE_CONFLICTS,
  /** INSERT BULK fails with 22424, as it did before the BCP API's preview. */
  BULK_REFUSED,
  /** INSERT BULK fails when it declares a type that Fabric's tables cannot have. */
  BULK_REFUSES_FOREIGN_TYPES,
  /** INSERT BULK fails with 24813 when it lists an identity column. */
  BULK_REFUSES_IDENTITY
}
