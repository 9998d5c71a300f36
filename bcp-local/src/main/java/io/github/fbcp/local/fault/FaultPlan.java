package io.github.fbcp.local.fault;

import java.util.ArrayList;
import java.util.List;

/** The faults that wait to strike. Each counts its step over all connections, from when it came. */
public final class FaultPlan {
  private static final class Cue {
    final Fault fault;
    long passings;

    Cue(Fault fault) {
      this.fault = fault;
    }

    boolean isDueAt(Step step) {
      return step == fault.step()
          && (++passings == fault.occurrence() || fault.occurrence() == Fault.EVERY_TIME);
    }
  }

  private final List<Cue> cues = new ArrayList<>();
  private final List<String> fired = new ArrayList<>();

  public synchronized void add(Fault fault) {
    cues.add(new Cue(fault));
  }

  public synchronized void clear() {
    cues.clear();
    fired.clear();
  }

  /** The text of each fault that has struck, once for each time, in order. */
  public synchronized List<String> fired() {
    return List.copyOf(fired);
  }

  /** Counts one passing of a step, and returns the faults that strike it. */
  public synchronized List<Fault> pass(Step step) {
    List<Fault> due = new ArrayList<>();
    for (Cue cue : cues) {
      if (cue.isDueAt(step)) {
        due.add(cue.fault);
        fired.add(cue.fault.spec());
      }
    }
    return due;
  }
}
