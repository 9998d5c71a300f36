package io.github.fbcp.internal.writer;

import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.load.Destination;
import io.github.fbcp.internal.server.Sessions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The open writers of one warehouse, and the memory and connections that they share. */
public final class Writers {
  private static final long LEAST_MEMORY = 1 << 20;

  private final Destination destination;
  private final Budget budget;
  private final Semaphore turns;
  private final Set<Batcher> open = new HashSet<>();
  private final Set<Batcher> unheard = new HashSet<>();
  private final Deque<Sessions> idle = new ArrayDeque<>();
  private boolean closed;

  public Writers(Destination destination, long memory, int connections) {
    if (memory < LEAST_MEMORY || connections < 1) {
      throw Failure.usage("writers need at least 1 MiB of memory and one connection");
    }
    this.destination = destination;
    budget = new Budget(memory);
    turns = new Semaphore(connections, true);
  }

  Destination destination() {
    return destination;
  }

  Budget budget() {
    return budget;
  }

  synchronized void join(Batcher writer) {
    if (closed) {
      throw new IllegalStateException("The warehouse is closed.");
    }
    open.add(writer);
  }

  /** The last to leave closes the connections. */
  synchronized void leave(Batcher writer) {
    open.remove(writer);
    while (open.isEmpty() && !idle.isEmpty()) {
      idle.pop().close();
    }
  }

  /** Remembers a writer that has failed, so that its loss is reported at the end if not before. */
  synchronized void keepUntilHeard(Batcher writer) {
    unheard.add(writer);
  }

  synchronized void heard(Batcher writer) {
    unheard.remove(writer);
  }

  /** Waits for a connection's turn, and does the work on it. Cancelling drops the connection. */
  void onLine(Duration patience, Cancellation cancellation, Consumer<Sessions> work) {
    askOnLine(
        patience,
        cancellation,
        line -> {
          work.accept(line);
          return line;
        });
  }

  /** The same for work that has a result. */
  <T> T askOnLine(Duration patience, Cancellation cancellation, Function<Sessions, T> work) {
    try {
      while (!turns.tryAcquire(50, TimeUnit.MILLISECONDS)) {
        cancellation.check();
      }
    } catch (InterruptedException e) {
      throw Failure.of(e);
    }
    Sessions line = take(patience);
    try (Cancellation.Hook stopping = cancellation.onCancel(line::dropAll)) {
      return work.apply(line);
    } catch (Throwable e) {
      // It may be in the middle of anything.
      line.dropAll();
      throw e;
    } finally {
      if (destination.connector().borrows()) {
        // Kept on an idle line, a pool's connection could starve a busy one.
        line.closeAll();
      }
      giveBack(line);
    }
  }

  private synchronized Sessions take(Duration patience) {
    // The one used last, so that few connections are opened and none of those sits idle for long.
    Sessions line = idle.isEmpty() ? new Sessions(destination.connector(), patience) : idle.pop();
    line.bePatientFor(patience);
    return line;
  }

  private synchronized void giveBack(Sessions line) {
    idle.push(line);
    turns.release();
  }

  /** Opens no more, and returns the writers that are open or whose failure nobody has heard of. */
  public synchronized List<Batcher> close() {
    closed = true;
    return Stream.concat(open.stream(), unheard.stream()).distinct().toList();
  }
}
