package io.github.fbcp.internal.plan;

import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.storage.Store;
import io.github.fbcp.internal.type.Digests;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a load does about bad rows, faults and reruns.
 *
 * @param id the name that the user gave the load
 * @param rejects where rejected rows go, if the user says
 * @param errorFile whether that is an error file as bcp writes it
 * @param errorLocation what gets a copy of the rejected rows, if anything
 * @param series what the load is one of, if a job runs it
 */
public record Safety(
    @Nullable String id,
    boolean newFiles,
    boolean ledger,
    long maxErrors,
    @Nullable Path rejects,
    boolean errorFile,
    @Nullable Store errorLocation,
    boolean dryRun,
    boolean verify,
    int retries,
    Duration stallTimeout,
    @Nullable Series series) {

  public Safety {
    if (id != null && (id.isBlank() || id.length() > Ledger.LONGEST_ID)) {
      throw Failure.usage("an id or a name has 1 to " + Ledger.LONGEST_ID + " characters");
    } else if (maxErrors < 0 || retries < 0) {
      throw Failure.usage((retries < 0 ? "--retries" : "--max-errors") + " cannot be negative");
    } else if (stallTimeout.compareTo(Duration.ZERO) <= 0) {
      throw Failure.usage("--stall-timeout must be above zero");
    }
  }

  /** The defaults, under that name. */
  public static Safety of(@Nullable String id, int retries, Duration stallTimeout) {
    return new Safety(
        id, false, true, 0, null, false, null, false, false, retries, stallTimeout, null);
  }

  /** Whether other runs may come under the claim that this one takes. */
  public boolean sharesClaim() {
    return id != null || newFiles || series != null;
  }

  public String idOrRandom() {
    if (series != null) {
      return series.loadId();
    }
    return id != null ? id : Digests.random().substring(0, 20);
  }
}
