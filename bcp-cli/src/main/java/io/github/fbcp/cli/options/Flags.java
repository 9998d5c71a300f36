package io.github.fbcp.cli.options;

/** Passes options that take no value on to the library. */
public final class Flags {
  private Flags() {}

  public static void when(boolean given, Runnable call) {
    if (given) {
      call.run();
    }
  }
}
