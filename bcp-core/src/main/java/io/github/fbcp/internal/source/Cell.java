package io.github.fbcp.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.Wire;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One value on its way from a source to a converter. A single cell carries every value of a split
 * in turn, and {@link #kind} says which of its fields count.
 */
public final class Cell {
  /** What a cell holds, and in which fields. */
  public enum Kind {
    NULL,
    /** {@code bytes} from {@code start} to {@code end}: UTF-8 that nobody has checked yet. */
    TEXT,
    /** Like text, but a number as programs write them: its mark is the point. */
    NUMBER,
    /** {@code bytes} from {@code start} to {@code end}. */
    BYTES,
    /** {@code number}, 0 or 1. */
    BOOLEAN,
    /** {@code number}, with {@code scale} of its digits after the point. Integers too. */
    DECIMAL,
    /**
     * {@link #big()}. While it {@link #isWide}, {@code high} and {@code number} hold its magnitude.
     */
    BIG_DECIMAL,
    /** {@code real}, which was a 32-bit float. */
    FLOAT,
    /** {@code real}. */
    DOUBLE,
    /** {@code day}. */
    DATE,
    /** {@code nanos}, and {@code offset} if {@code zoned}. */
    TIME,
    /** {@code day} and {@code nanos} as the clock showed them, and {@code offset} if zoned. */
    TIMESTAMP,
    /** {@code high} and {@code number}, the halves in the order in which they are printed. */
    GUID
  }

  public Kind kind = Kind.NULL;
  public byte[] bytes = new byte[0];
  public int start;
  public int end;

  /** Whether text is known to be meant as text, so that no word in it stands for NULL. */
  public boolean quoted;

  public long number;
  public long high;
  public int scale;
  public boolean negative;
  private @Nullable BigDecimal big;
  public double real;

  /** Days since 1970-01-01, in the proleptic Gregorian calendar. */
  public long day;

  /** Nanoseconds since midnight. */
  public long nanos;

  public boolean zoned;

  /** Seconds ahead of UTC. */
  public int offset;

  public void setNull() {
    kind = Kind.NULL;
  }

  public void setText(byte[] utf8, int start, int end, boolean quoted) {
    setSlice(Kind.TEXT, utf8, start, end);
    this.quoted = quoted;
  }

  /** Refuses half a surrogate pair, which encoding would turn into a question mark. */
  public void setText(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw Failure.badValue("holds half a surrogate pair").withValue(text);
      }
    }
    byte[] utf8 = text.getBytes(UTF_8);
    setText(utf8, 0, utf8.length, false);
  }

  public void setNumber(byte[] ascii, int start, int end) {
    setSlice(Kind.NUMBER, ascii, start, end);
  }

  public void setBytes(byte[] bytes, int start, int end) {
    setSlice(Kind.BYTES, bytes, start, end);
  }

  private void setSlice(Kind kind, byte[] bytes, int start, int end) {
    // These seldom change, and storing a reference costs the collector's bookkeeping.
    if (this.kind != kind || this.bytes != bytes) {
      this.kind = kind;
      this.bytes = bytes;
    }
    this.start = start;
    this.end = end;
  }

  public void setBoolean(boolean value) {
    kind = Kind.BOOLEAN;
    number = value ? 1 : 0;
  }

  public void setLong(long value) {
    setDecimal(value, 0);
  }

  public void setDecimal(long unscaled, int scale) {
    kind = Kind.DECIMAL;
    number = unscaled;
    this.scale = scale;
  }

  public void setDecimal(BigDecimal value) {
    kind = Kind.BIG_DECIMAL;
    big = value;
  }

  /** Takes a magnitude of 128 bits, and makes no object of it unless one is asked for. */
  public void setDecimal(boolean negative, long high, long low, int scale) {
    kind = Kind.BIG_DECIMAL;
    big = null;
    this.negative = negative;
    this.high = high;
    number = low;
    this.scale = scale;
  }

  /** Whether a {@link Kind#BIG_DECIMAL} was given as 128 bits. */
  public boolean isWide() {
    return big == null;
  }

  public BigDecimal big() {
    if (big != null) {
      return big;
    }
    byte[] magnitude = ByteBuffer.allocate(16).putLong(high).putLong(number).array();
    return new BigDecimal(new BigInteger(negative ? -1 : 1, magnitude), scale);
  }

  public void setFloat(float value) {
    kind = Kind.FLOAT;
    real = value;
  }

  public void setDouble(double value) {
    kind = Kind.DOUBLE;
    real = value;
  }

  public void setDate(long epochDay) {
    setClock(Kind.DATE, epochDay, 0);
  }

  public void setTime(long nanoOfDay) {
    setClock(Kind.TIME, 0, nanoOfDay);
  }

  /** Sets a date and time with no zone. */
  public void setTimestamp(long epochDay, long nanoOfDay) {
    setClock(Kind.TIMESTAMP, epochDay, nanoOfDay);
  }

  /** Sets a date and time with no zone, from units such as microseconds since 1970. */
  public void setSinceEpoch(long units, long unitsPerSecond) {
    long unitsPerDay = 86_400 * unitsPerSecond;
    setTimestamp(
        Math.floorDiv(units, unitsPerDay),
        Math.floorMod(units, unitsPerDay) * (Wire.NANOS_PER_SECOND / unitsPerSecond));
  }

  /** Says which offset the time that was just set is in. */
  public void atOffset(int seconds) {
    zoned = true;
    offset = seconds;
  }

  private void setClock(Kind kind, long epochDay, long nanoOfDay) {
    this.kind = kind;
    day = epochDay;
    nanos = nanoOfDay;
    zoned = false;
    offset = 0;
  }

  public void setGuid(long high, long low) {
    kind = Kind.GUID;
    this.high = high;
    number = low;
  }

  public void copy(Cell other) {
    setSlice(other.kind, other.bytes, other.start, other.end);
    quoted = other.quoted;
    number = other.number;
    high = other.high;
    scale = other.scale;
    negative = other.negative;
    big = other.big;
    real = other.real;
    day = other.day;
    nanos = other.nanos;
    zoned = other.zoned;
    offset = other.offset;
  }

  /** Whether it holds {@link Kind#TEXT} or a {@link Kind#NUMBER} written as text. */
  public boolean isWritten() {
    return kind == Kind.TEXT || kind == Kind.NUMBER;
  }

  public int length() {
    return end - start;
  }

  /** The value as text that reads back as the same value. */
  @Override
  public String toString() {
    return switch (kind) {
      case NULL -> "NULL";
      case TEXT, NUMBER -> new String(bytes, start, length(), UTF_8);
      case BYTES -> HexFormat.of().withUpperCase().formatHex(bytes, start, end);
      case BOOLEAN -> Boolean.toString(number != 0);
      case DECIMAL -> plain(BigDecimal.valueOf(number, scale));
      case BIG_DECIMAL -> plain(big());
      // Java 17's own toString does not always give the shortest digits.
      case FLOAT -> NumberOutput.toString((float) real, true);
      case DOUBLE -> NumberOutput.toString(real, true);
      case DATE -> dateText();
      case TIME -> timeText();
      case TIMESTAMP -> dateText() + " " + timeText();
      case GUID -> new UUID(high, number).toString().toUpperCase(Locale.ROOT);
    };
  }

  private static String plain(BigDecimal value) {
    // Without its exponent, 1E+999999999 would take a gigabyte.
    return Math.abs((long) value.scale()) > 1000 ? value.toString() : value.toPlainString();
  }

  private String dateText() {
    boolean representable = day >= LocalDate.MIN.toEpochDay() && day <= LocalDate.MAX.toEpochDay();
    return representable ? LocalDate.ofEpochDay(day).toString() : "day " + day;
  }

  private String timeText() {
    if (nanos < 0 || nanos >= Wire.NANOS_PER_DAY) {
      return nanos == Wire.NANOS_PER_DAY ? "24:00:00" : nanos + " ns";
    }
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos))
        + (!zoned ? "" : offset == 0 ? "+00:00" : ZoneOffset.ofTotalSeconds(offset).getId());
  }
}
