package io.github.fbcp.cli.load;

import io.github.fbcp.Progress;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.util.Locale;
import java.util.function.Consumer;

/** One line on a terminal, redrawn as a load goes on and wiped at its end. */
final class ProgressBar implements Consumer<Progress>, AutoCloseable {
  private static final int WIDTH = 24;
  private static final long NANOS_BETWEEN_DRAWS = 200_000_000;

  private final Terminal terminal;
  private long started;
  private long lastDrawn;
  private int shown;

  ProgressBar(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public synchronized void accept(Progress progress) {
    terminal.hosted().ifPresent(host -> host.progress().accept(progress));
    long now = System.nanoTime();
    if (started == 0) {
      started = now;
      lastDrawn = now;
    } else if (terminal.interactive() && now - lastDrawn >= NANOS_BETWEEN_DRAWS) {
      lastDrawn = now;
      draw(line(progress, (now - started) / 1e9));
    }
  }

  static String line(Progress progress, double seconds) {
    double rate = progress.sourceBytes() / seconds;
    String rows = Wording.count(progress.rows(), "row");
    String speed = String.format(Locale.ROOT, "  %.1f MB/s", rate / 1e6);
    if (progress.sourceBytes() == 0) {
      return rows;
    } else if (progress.totalSourceBytes() <= 0) {
      return rows + speed;
    }
    double share = Math.min(1, (double) progress.sourceBytes() / progress.totalSourceBytes());
    long left = Math.round(seconds * (1 - share) / share);
    int filled = (int) (share * WIDTH);
    return String.format(
        Locale.ROOT,
        "[%s%s] %3d%%  %s%s  %d:%02d left",
        "#".repeat(filled),
        "-".repeat(WIDTH - filled),
        (int) (100 * share),
        rows,
        speed,
        left / 60,
        left % 60);
  }

  private void draw(String line) {
    terminal
        .err()
        .print(
            "\r"
                + line
                + " ".repeat(Math.max(0, shown - line.length()))
                + (line.isEmpty() ? "\r" : ""));
    terminal.err().flush();
    shown = line.length();
  }

  @Override
  public synchronized void close() {
    if (shown > 0) {
      draw("");
    }
  }
}
