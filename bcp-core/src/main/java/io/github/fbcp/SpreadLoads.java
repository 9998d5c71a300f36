package io.github.fbcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Ending;
import io.github.fbcp.internal.load.SpreadRun;
import io.github.fbcp.internal.source.Rowless;
import io.github.fbcp.internal.source.SourceColumn;
import java.util.List;

/**
 * The door through which bcp-spark reaches the pipeline. It is not part of the API, and changes
 * without notice.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"}) // Error Prone does not know the tag.
public final class SpreadLoads {
  private SpreadLoads() {}

  /** A source with these columns, whose rows are with tasks. */
  public static Source source(String name, List<SourceColumn> columns) {
    return new CursorSource(new Rowless(name, columns));
  }

  /** Checks the options of a load of such a source. It does not connect. */
  public static SpreadRun run(Load load, boolean streaming) {
    return FbcpException.translating(
        () -> new SpreadRun(load.plan(), load.destination(), streaming));
  }

  /** Takes the steps that follow a run which has not failed, and adds their notices. */
  public static LoadResult afterCommit(Load load, LoadResult result) {
    return load.afterCommit(result);
  }

  public static FbcpException exception(Failure failure) {
    return new FbcpException(failure);
  }

  public static FbcpException exception(Ending failed) {
    return new FbcpException(failed);
  }
}
