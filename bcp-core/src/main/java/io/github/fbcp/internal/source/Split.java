package io.github.fbcp.internal.source;

import java.io.IOException;
import java.util.BitSet;

/** A run of rows that one thread reads. Those of a few megabytes keep every core busy. */
@FunctionalInterface
public interface Split {
  /** Takes the columns that will be asked for, so that the others need not be decoded. */
  RowReader open(BitSet wanted) throws IOException;
}
