package io.github.fbcp.local;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/**
 * Seeded ways to spoil good input. {@code -Dfbcp.mutations} sets how many of each kind a test
 * makes, and {@code -Dfbcp.seed} the first seed.
 */
public final class Mutations {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  public static final long MEMORY_CAP = 128 << 20;

  /** The server's own failure, and one of its storage that it did not foresee. */
  public static final Set<Integer> INTERNAL_ERRORS = Set.of(3624, 8630);

  private static final Pattern TOKEN =
      Pattern.compile("N?'[^']*'|[@#\\p{L}\\w]+(\\.\\d+)?|[<>!]=|<>|\\S");
  private static final List<String> ODD_TOKENS =
      List.of(
          ("0 -1 8001 2147483647 -2147483648 2147483648 9223372036854775807 1e308 1e999 0x 0.0 NULL"
                  + " '' N'\ud800' ' [ \" /* -- @ [] * max DEFAULT '9999-12-31' '0001-01-01' "
                  + "9".repeat(38)
                  + " ."
                  + "9".repeat(30))
              .split(" "));

  private Mutations() {}

  public static long[] seeds(int usualCount) {
    long first = Long.getLong("fbcp.seed", 0);
    return LongStream.range(first, first + Integer.getInteger("fbcp.mutations", usualCount))
        .toArray();
  }

  /**
   * Drops or repeats a run of characters, or puts in a piece that means something to the format.
   */
  public static String spliced(String text, List<String> pieces, int maxGrowth, Random random) {
    StringBuilder spliced = new StringBuilder(text);
    for (int edits = random.nextInt(1, 3); edits > 0; edits--) {
      int at = random.nextInt(spliced.length() + 1);
      int end = Math.min(spliced.length(), at + random.nextInt(6));
      String piece = random.nextInt(4) == 0 ? spliced.substring(at, end) : pick(pieces, random);
      int times = random.nextInt(4) == 0 ? 1 << random.nextInt(16) : random.nextInt(4) == 0 ? 0 : 1;
      spliced.replace(
          at, end, piece.repeat(Math.min(times, maxGrowth / Math.max(1, piece.length()))));
    }
    return spliced.toString();
  }

  /** Overwrites a few bytes, and sometimes cuts the end off. */
  public static byte[] damaged(byte[] message, Random random) {
    int length = random.nextInt(8) == 0 ? 1 + random.nextInt(message.length) : message.length;
    byte[] copy = Arrays.copyOf(message, length);
    // Most of what has a structure is near the end.
    int at = length - 1 - random.nextInt(random.nextBoolean() ? Math.min(length, 250) : length);
    switch (random.nextInt(4)) {
      case 0 -> copy[at] ^= (byte) (1 << random.nextInt(8));
      case 1 -> copy[at] += (byte) (random.nextBoolean() ? 1 : -1);
      case 2 -> copy[at] = (byte) random.nextInt();
      default -> Arrays.fill(copy, at, Math.min(length, at + 1 + random.nextInt(8)), (byte) -1);
    }
    return copy;
  }

  /** Drops, adds, repeats or replaces tokens of T-SQL. */
  public static String mutated(String sql, List<String> vocabulary, Random random) {
    List<String> tokens = new ArrayList<>(tokens(sql));
    for (int edits = 1 + random.nextInt(4) / 3; edits > 0 && !tokens.isEmpty(); edits--) {
      int at = random.nextInt(tokens.size());
      switch (random.nextInt(10)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, pick(vocabulary, random));
        case 2 -> {
          List<String> span =
              tokens.subList(at, Math.min(tokens.size(), at + random.nextInt(1, 4)));
          String once = String.join(" ", span) + " ";
          tokens.add(at, once.repeat(Math.min(1 << random.nextInt(14), 40_000 / once.length())));
        }
        case 3, 4, 5 -> tokens.set(nearValue(tokens, at), pick(ODD_TOKENS, random));
        case 6, 7 -> tokens.set(nearValue(tokens, at), pick(vocabulary, random));
        default -> tokens.set(at, pick(tokens, random));
      }
    }
    return String.join(" ", tokens);
  }

  /** A new value leaves the syntax whole, and so gets past the parser. */
  private static int nearValue(List<String> tokens, int from) {
    for (int at = from; at < tokens.size(); at++) {
      if (tokens.get(at).matches("(?s)[0-9a-z'].*|N'.*")) {
        return at;
      }
    }
    return from;
  }

  /** By all threads but this one, which is the client. */
  public static long allocated() {
    return LongStream.of(THREADS.getThreadAllocatedBytes(THREADS.getAllThreadIds())).sum()
        - THREADS.getCurrentThreadAllocatedBytes();
  }

  public static List<String> tokens(String sql) {
    return TOKEN.matcher(sql).results().map(MatchResult::group).toList();
  }

  /** Random's first number hardly differs between neighbouring seeds. */
  public static Random random(long seed) {
    return new Random(new Random(seed).nextLong());
  }

  public static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
