package io.github.fbcp.internal.writer;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.meter.Meters;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Checks a service's rows on the threads that write them, and adds them to the backlog. */
public final class Intake {
  private static final int LONGEST_OFFSET = 2000;

  @SuppressWarnings("ArrayRecordComponent")
  private record Encoded(List<Column> columns, byte[] bytes) {}

  private final ObjectEncoder encoder;
  private final Backlog backlog;
  private final Budget budget;
  private final Meters.OfTable meters;
  private final @Nullable BiConsumer<Object, Failure> handler;

  Intake(
      ObjectEncoder encoder,
      Backlog backlog,
      Budget budget,
      Meters.OfTable meters,
      @Nullable BiConsumer<Object, Failure> handler) {
    this.encoder = encoder;
    this.backlog = backlog;
    this.budget = budget;
    this.meters = meters;
    this.handler = handler;
  }

  public Cells newCells() {
    return encoder.newCells();
  }

  public int column(String name) {
    return encoder.column(name);
  }

  /** Returns false, having done nothing, if the budget is spent and the caller will not wait. */
  public boolean write(Object row, @Nullable String offset, boolean waits) {
    if (!admit(offset, waits)) {
      return false;
    }
    boolean tookMemory;
    try {
      synchronized (backlog) {
        backlog.checkOpen();
        List<Column> columns = encoder.encode(row);
        tookMemory = backlog.add(columns, encoder.encoded().bytes(), encoder.encoded().size());
        backlog.reach(offset);
      }
    } catch (Failure failure) {
      reject(row, failure);
      append(List.of(), offset);
      return true;
    }
    if (tookMemory) {
      budget.relieve();
    }
    return true;
  }

  /** Puts the rows into one batch, or none of them. */
  public void writeAll(Iterable<?> rows, @Nullable String offset) {
    admit(offset, true);
    List<Encoded> good = new ArrayList<>();
    for (Object row : rows) {
      try {
        synchronized (backlog) {
          List<Column> columns = encoder.encode(requireNonNull(row));
          RowBuffer encoded = encoder.encoded();
          good.add(new Encoded(columns, Arrays.copyOf(encoded.bytes(), encoded.size())));
        }
      } catch (Failure failure) {
        reject(row, failure);
      }
    }
    append(good, offset);
  }

  private void append(List<Encoded> rows, @Nullable String offset) {
    if (rows.isEmpty() && offset == null) {
      return;
    }
    synchronized (backlog) {
      backlog.checkOpen();
      rows.forEach(row -> backlog.add(row.columns, row.bytes, row.bytes.length));
      backlog.reach(offset);
    }
    budget.relieve();
  }

  private boolean admit(@Nullable String offset, boolean waits) {
    backlog.checkOpen();
    if (offset != null) {
      checkOffset(offset);
    }
    // A commit listener that waited would hold up the very commits that make room.
    if (budget.hasRoom() || (waits && Thread.currentThread() instanceof Batcher.CommitThread)) {
      return true;
    } else if (waits) {
      Wait.interruptibly(() -> budget.awaitRoom(backlog));
    }
    return waits;
  }

  /** An offset must come back from the ledger as it was given. */
  private static void checkOffset(String offset) {
    boolean plain = !offset.isEmpty() && offset.length() <= LONGEST_OFFSET;
    for (int i = 0; plain && i < offset.length(); i++) {
      char c = offset.charAt(i);
      plain =
          c >= ' '
              && !(Character.isSurrogate(c) && Character.isBmpCodePoint(offset.codePointAt(i++)));
    }
    if (!plain) {
      throw Failure.usage(
          "an offset is one line of text, of 1 to " + LONGEST_OFFSET + " characters");
    }
  }

  /** The handler runs before the offset moves, so a crash cannot lose the row unseen. */
  private void reject(Object row, Failure failure) {
    backlog.checkOpen();
    meters.rejected();
    // Cells are emptied and used again, so there is nothing to hand over.
    if (handler == null || row instanceof Cells) {
      throw failure;
    }
    handler.accept(row, failure);
  }
}
