package io.github.fbcp.cli.terminal;

import java.lang.reflect.Proxy;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Catches Ctrl-C and SIGTERM. A shutdown hook will not do: it cannot choose the exit code, and it
 * is deaf to a second Ctrl-C.
 */
final class Signals {
  private Signals() {}

  /** The first signal runs the action. A second one ends the process as usual. */
  static void handle(Runnable action) {
    AtomicBoolean asked = new AtomicBoolean();
    on("INT", () -> (asked.getAndSet(true) ? exit(130) : action).run());
    on("TERM", () -> (asked.getAndSet(true) ? exit(143) : action).run());
  }

  private static Runnable exit(int code) {
    return () -> System.exit(code);
  }

  /** By reflection, because naming these classes brings a warning that cannot be turned off. */
  private static void on(String name, Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      Object proxy =
          Proxy.newProxyInstance(
              Signals.class.getClassLoader(),
              new Class<?>[] {handler},
              (self, method, arguments) -> {
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
    } catch (ReflectiveOperationException e) {
      // As under -Xrs. The signal then ends the process, and the server rolls back.
    }
  }
}
