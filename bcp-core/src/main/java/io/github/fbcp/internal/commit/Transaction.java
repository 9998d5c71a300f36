package io.github.fbcp.internal.commit;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.server.Engine;
import io.github.fbcp.internal.server.ServerErrors;
import io.github.fbcp.internal.type.Sql;

/**
 * Statements that run only while their transaction is open. On Fabric one failed statement rolls
 * the whole transaction back, and any that ran after it would commit on their own.
 */
public final class Transaction {
  /** Why a transaction stopped itself. The number is the error's. */
  public enum Check {
    STILL_OPEN(58_200),
    CLAIM_HELD(58_201),
    ROW_COUNT(58_202);

    private final int number;

    Check(int number) {
      this.number = number;
    }

    public boolean stopped(Failure failure) {
      return ServerErrors.number(failure) == number;
    }
  }

  /** Ends whatever transaction the session may have open. */
  public static final String ROLL_BACK = "IF @@TRANCOUNT > 0 ROLLBACK;\n";

  private static final String GUARD =
      "IF @@TRANCOUNT = 0 " + thrown(Check.STILL_OPEN, "The transaction was rolled back");

  private final StringBuilder text = new StringBuilder();

  private Transaction() {}

  public static Transaction begin(Engine engine) {
    Transaction transaction = new Transaction();
    transaction.text.append(engine.fabric() ? "" : "SET XACT_ABORT ON;\n").append("BEGIN TRAN;\n");
    return transaction;
  }

  /** Goes on with the transaction that the session has open. */
  public static Transaction open() {
    return new Transaction();
  }

  public Transaction then(String statement) {
    text.append(GUARD).append(statement).append(";\n");
    return this;
  }

  /** Rolls back and fails unless the condition holds. It may ask for the last @@ROWCOUNT. */
  public Transaction require(String condition, Check check, String otherwise) {
    text.append("IF NOT (").append(condition).append(") BEGIN IF @@TRANCOUNT > 0 ROLLBACK; ");
    text.append(thrown(check, otherwise)).append("END;\n");
    return this;
  }

  /** Selects how many rows the last statement changed. */
  void selectRowCount() {
    text.append("SELECT @@ROWCOUNT;\n");
  }

  private static String thrown(Check check, String sentence) {
    return "THROW " + check.number + ", " + Sql.literal(sentence + ".") + ", 1;\n";
  }

  public String committed() {
    return stillOpen() + "COMMIT;\n";
  }

  /** The statements, leaving the transaction open. */
  public String stillOpen() {
    return text + GUARD;
  }
}
