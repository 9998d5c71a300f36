package io.github.fbcp.cli;

/** Passes options that take no value on to the library. */
final class Flags {
  private Flags() {}

  static void when(boolean given, Runnable call) {
    if (given) {
      call.run();
    }
  }
}
