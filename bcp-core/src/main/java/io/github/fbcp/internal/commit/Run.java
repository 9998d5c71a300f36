package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.type.Digests;
import io.github.fbcp.internal.type.TableName;
import java.util.Locale;

/**
 * One process's attempt at a load.
 *
 * @param claimKey what two runs share if at most one of them may commit
 */
public record Run(String loadId, String claimKey, String runId, TableName target) {

  public static Run of(String loadId, TableName target) {
    return new Run(loadId, Digests.of("id", loadId), Digests.random(), target);
  }

  /** All loads of new files into one table share a claim, or two of them could take one file. */
  public static Run ofNewFiles(String loadId, TableName target) {
    return new Run(loadId, Digests.of("files", folded(target)), Digests.random(), target);
  }

  /** A writer's name belongs to its table, and has nothing to do with a load's id. */
  public static Run ofWriter(String name, TableName target) {
    return new Run(name, Digests.of("writer", folded(target), name), Digests.random(), target);
  }

  /** Names may ignore case. Where they do not, two tables share a claim, which loses nothing. */
  static String folded(TableName table) {
    return table.toString().toLowerCase(Locale.ROOT);
  }

  /** One of the tables that go with the claim. Their names tell `clean` what belongs together. */
  TableName table(String kind, String suffix) {
    return new TableName(Ledger.SCHEMA, kind + "_" + claimKey + suffix);
  }

  TableName claimTable() {
    return table("claim", "");
  }

  /** A name that no other run and no other attempt uses. */
  public TableName newWorkTable() {
    return table("work", "_" + Digests.random().substring(0, 12));
  }
}
