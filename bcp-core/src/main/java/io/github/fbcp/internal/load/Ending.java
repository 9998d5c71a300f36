package io.github.fbcp.internal.load;

import io.github.fbcp.LoadResult;
import io.github.fbcp.internal.failure.Failure;
import org.jspecify.annotations.Nullable;

/**
 * How a load ended.
 *
 * @param state for a failure, what the table holds, in sentences
 * @param finishable whether a run under the result's id would finish the load
 */
public record Ending(
    LoadResult result, @Nullable Failure failure, String state, boolean finishable) {}
