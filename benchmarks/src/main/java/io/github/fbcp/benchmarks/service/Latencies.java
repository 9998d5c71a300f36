package io.github.fbcp.benchmarks.service;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** How many rows waited each number of milliseconds. Its memory does not grow. */
final class Latencies {
  private final long[] rowsByMillis = new long[120_000];

  synchronized void add(long nanos) {
    long millis = TimeUnit.NANOSECONDS.toMillis(nanos) + 1;
    rowsByMillis[(int) Math.min(millis, rowsByMillis.length - 1)]++;
  }

  /** In milliseconds, rounded up. */
  synchronized int percentile(double percent) {
    long left = (long) Math.ceil(Arrays.stream(rowsByMillis).sum() * percent / 100);
    int millis = 0;
    while ((left -= rowsByMillis[millis]) > 0) {
      millis++;
    }
    return millis;
  }

  synchronized void clear() {
    Arrays.fill(rowsByMillis, 0);
  }
}
