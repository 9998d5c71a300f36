package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;

/**
 * Where a client's value stands, which decides the wording of errors.
 *
 * @param inRow whether it is a column of a bulk load, rather than a parameter
 * @param ordinal counted from 1
 */
record Slot(boolean inRow, int ordinal) {
  SqlError badType() {
    return inRow
        ? new SqlError(4816, "Invalid column type from bcp client for colid " + ordinal + ".")
        : badParameter(8009, "The data type is unknown or invalid.");
  }

  SqlError badLength() {
    return inRow
        ? SqlError.badBulkLength(ordinal)
        : badParameter(8016, "The data length or metadata length is invalid.");
  }

  SqlError badValue(SqlType type) {
    String detail = "The supplied value is not a valid instance of data type " + type + ".";
    return inRow
        ? new SqlError(
            7339, "The bcp client sent invalid data for colid " + ordinal + ". " + detail)
        : badParameter(8023, detail);
  }

  private SqlError badParameter(int number, String detail) {
    return new SqlError(
        number,
        "The incoming tabular data stream (TDS) remote procedure call (RPC) protocol stream is"
            + " incorrect. Parameter "
            + ordinal
            + ": "
            + detail);
  }
}
