package io.github.fbcp.internal.infer;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.SqlType;
import java.util.List;

/**
 * What the user says about a table that a load may have to make.
 *
 * @param varcharLength the length of every new text column, or {@link SqlType#UNKNOWN} to measure
 */
public record TableOptions(
    boolean create, boolean allVarchar, int varcharLength, List<String> clusterBy) {

  public TableOptions {
    if (varcharLength < SqlType.MAX || varcharLength > SqlType.MAX_BYTES) {
      throw Failure.usage("the length of a varchar is from 1 to 8000, or max");
    }
    if (clusterBy.size() > 4) {
      throw Failure.usage("a table is clustered by at most 4 columns");
    }
  }
}
