package io.github.fbcp.internal.source.bcp;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.layout.GivenLayout;
import io.github.fbcp.internal.layout.Style;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a data file of bcp.
 *
 * @param style null if only a format file or a layout file tells
 * @param targetLayout whether the target's types are vouched for
 * @param bcpRules whether to do as bcp does where more is known: to match an export's fields by
 *     position, and to take {@code -n} at its word
 */
public record BcpOptions(
    @Nullable Style style,
    GivenLayout given,
    boolean targetLayout,
    long firstRow,
    long lastRow,
    boolean keepIdentity,
    boolean bcpRules) {

  public BcpOptions {
    if (lastRow < firstRow) {
      throw Failure.usage("the last row to load comes before the first");
    }
  }
}
