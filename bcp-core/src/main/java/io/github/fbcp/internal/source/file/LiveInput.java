package io.github.fbcp.internal.source.file;

import io.github.fbcp.internal.source.EndOfSample;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.source.Pace;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/**
 * The bytes of a pipe that may never end. Peeks see a sample of its start and never wait; the one
 * reader that opens it goes on with whatever arrives.
 */
final class LiveInput implements Stored {
  private static final int LARGEST_SAMPLE = 32 << 20;

  /** A reader's block. Fewer bytes linger, so that a trickle does not take a block for each row. */
  private static final int ENOUGH = 512 << 10;

  private final String name;
  private final Arrivals arrivals;
  private final Duration linger;
  private volatile byte[] sample = new byte[0];
  private volatile boolean sampleIsAll;

  LiveInput(String name, Arrivals arrivals, Duration linger) {
    this.name = name;
    this.arrivals = arrivals;
    this.linger = linger;
  }

  /** Waits for more bytes, and adds those that come within that time of the first, up to 4 MB. */
  void widenSample(Duration time) throws IOException {
    byte[] known = sample;
    if (known.length >= LARGEST_SAMPLE) {
      throw Limits.firstRowOfStreamTooLong();
    }
    byte[] more = arrivals.take(Arrivals.BACKLOG, time);
    byte[] all = Arrays.copyOf(known, known.length + more.length);
    System.arraycopy(more, 0, all, known.length, more.length);
    sample = all;
    sampleIsAll = arrivals.isDrained();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String identity() {
    return name;
  }

  @Override
  public Pace pace() {
    return Pace.PROMPT;
  }

  @Override
  public InputStream open() {
    return new Cursor(true);
  }

  @Override
  public InputStream peek() {
    return new Cursor(false);
  }

  @Override
  public boolean repeatable() {
    return false;
  }

  @Override
  public boolean peekedAll() {
    return sampleIsAll;
  }

  @Override
  public long size() {
    return -1;
  }

  @Override
  public Optional<Instant> modified() {
    return Optional.empty();
  }

  private final class Cursor extends BulkInput {
    private final boolean goesOn;
    private byte[] bytes = sample;
    private int position;

    Cursor(boolean goesOn) {
      this.goesOn = goesOn;
    }

    @Override
    int readSome(byte[] to, int offset, int length) throws IOException {
      if (available() == 0 && goesOn) {
        bytes = arrivals.take(ENOUGH, linger);
        position = 0;
      } else if (available() == 0 && !sampleIsAll) {
        throw new EndOfSample();
      }
      int count = Math.min(length, available());
      System.arraycopy(bytes, position, to, offset, count);
      position += count;
      return count == 0 ? -1 : count;
    }

    @Override
    public int available() {
      return bytes.length - position;
    }
  }
}
