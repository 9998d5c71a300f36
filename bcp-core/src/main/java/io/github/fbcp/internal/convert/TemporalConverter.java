package io.github.fbcp.internal.convert;

import io.github.fbcp.DateOrder;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.source.Cell;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.RowBuffer;
import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.Wire;
import java.time.LocalDate;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** For every type of date and time. No value passes through the JVM's zone or calendar. */
final class TemporalConverter extends Converter {
  private static final long FIRST_DATETIME_DAY = LocalDate.of(1753, 1, 1).toEpochDay();
  private static final long LAST_SMALLDATETIME_DAY = Wire.LEGACY_DAY_ZERO + 65_535;
  private static final long TICKS_PER_DAY = 300L * 86_400;

  private final DateTimeText parser = new DateTimeText();
  private final Cell parsed = new Cell();
  private final Cell printed = new Cell();
  private final SqlType.Kind kind;
  private final long firstDay;
  private final long lastDay;

  /** The nanoseconds in the finest step that the column keeps. */
  private final long step;

  private @Nullable DateOrder order;

  TemporalConverter(Column column, ValueRules rules, Losses losses) {
    super(column, rules, losses);
    kind = type.kind();
    boolean small = kind == SqlType.Kind.SMALLDATETIME;
    firstDay =
        small
            ? Wire.LEGACY_DAY_ZERO
            : kind == SqlType.Kind.DATETIME ? FIRST_DATETIME_DAY : Wire.FIRST_DAY;
    lastDay = small ? LAST_SMALLDATETIME_DAY : Wire.LAST_DAY;
    step = small ? Wire.NANOS_PER_MINUTE : Wire.powerOfTen(9 - type.scale());
  }

  @Override
  void putValue(Cell cell, RowBuffer out) {
    if (cell.kind == Cell.Kind.DATE
        || cell.kind == Cell.Kind.TIMESTAMP
        || cell.kind == Cell.Kind.TIME) {
      put(cell, out);
      return;
    }
    DatePattern pattern = rules.datePattern();
    if (pattern != null) {
      if (!putStripped(cell, out)) {
        try {
          pattern.read(cell, parsed);
        } catch (Failure failure) {
          throw orNull(failure, cell);
        }
        put(parsed, out);
      }
      return;
    }
    DateTimeText.Form form = parser.read(asText(cell), parsed);
    if (form == DateTimeText.Form.PLAIN) {
      put(parsed, out);
    } else if (!putStripped(cell, out)) {
      applyOrder(form, cell);
      put(parsed, out);
    }
  }

  private Cell asText(Cell cell) {
    if (cell.isWritten() || cell.kind == Cell.Kind.BYTES) {
      return cell;
    }
    printed.setText(cell.toString());
    return printed;
  }

  private void applyOrder(DateTimeText.Form form, Cell cell) {
    if (form == DateTimeText.Form.INVALID) {
      Failure failure =
          wrongKind(cell, kind == SqlType.Kind.TIME ? "a valid time" : "a valid date");
      throw mayMeanNull(cell)
          ? failure
          : failure.use(dateFormat("PATTERN") + " if it is written in another way");
    } else if (form == DateTimeText.Form.SHORT_YEAR) {
      throw new Failure(ErrorCode.AMBIGUOUS, "has a year of two digits")
          .use(dateFormat("dd/MM/yy") + " or its like, which reads years from 2000 to 2099");
    }
    if (order == null) {
      order = rules.dateOrder().settle(form.proof());
    }
    if (order == null) {
      throw parser.ambiguity();
    } else if (order == DateOrder.YMD || (form.proof() != null && form.proof() != order)) {
      throw Failure.badValue(
              "is not a date in this column's order, " + order.name().toLowerCase(Locale.ROOT))
          .use("--date-order if another one is right");
    }
    parser.choose(order, parsed);
  }

  private String dateFormat(String pattern) {
    return "--date-format " + Wording.forShell(name + "=" + pattern);
  }

  private void put(Cell value, RowBuffer out) {
    // SQL Server gives a bare time its day zero, and freebcp writes every time on that day.
    boolean bareTime =
        value.kind == Cell.Kind.TIME
            || (kind == SqlType.Kind.TIME
                && value.kind == Cell.Kind.TIMESTAMP
                && value.day == Wire.LEGACY_DAY_ZERO);
    if (bareTime != (kind == SqlType.Kind.TIME)) {
      throw Failure.badValue(
          kind == SqlType.Kind.TIME
              ? "has a date, which " + type + " cannot keep"
              : "has no date, which " + type + " needs");
    }
    long day = value.day;
    long nanos = value.nanos;
    if (nanos < 0 || nanos >= Wire.NANOS_PER_DAY) {
      throw Failure.badValue("is not a time of day");
    }
    if (value.offset != 0) {
      nanos -= value.offset * Wire.NANOS_PER_SECOND;
      day += Math.floorDiv(nanos, Wire.NANOS_PER_DAY);
      nanos = Math.floorMod(nanos, Wire.NANOS_PER_DAY);
    }
    if (kind == SqlType.Kind.DATE) {
      putDate(inRange(day), nanos, value.offset, out);
    } else if (kind == SqlType.Kind.DATETIME) {
      putDateTime(inRange(day), nanos, out);
    } else {
      putInSteps(kind == SqlType.Kind.TIME ? lastDay : inRange(day), nanos, value.offset, out);
    }
  }

  private void putDate(long day, long nanos, int offset, RowBuffer out) {
    if (nanos != 0) {
      if (!rules.truncate()) {
        throw Failure.badValue(
                "has a time of day" + (offset == 0 ? "" : " in UTC") + ", which date cannot keep")
            .use("--truncate to drop it");
      }
      losses.count(Losses.Kind.TRUNCATED);
    }
    out.putDate(day);
  }

  private void putInSteps(long day, long nanos, int offset, RowBuffer out) {
    long steps = nanos / step;
    long surplus = nanos - steps * step;
    if (surplus != 0 && rounds() && 2 * surplus >= step) {
      // The last instant that the type has is the nearest one to anything after it.
      boolean carries = (steps + 1) * step == Wire.NANOS_PER_DAY;
      boolean atLocalEnd = offset > 0 && localDay(day, (steps + 1) * step, offset) > lastDay;
      if (!atLocalEnd && !(carries && day == lastDay)) {
        steps = carries ? 0 : steps + 1;
        day += carries ? 1 : 0;
      }
    }
    if (kind == SqlType.Kind.DATETIME2) {
      out.putDateTime2(type.scale(), day, steps);
    } else if (kind == SqlType.Kind.TIME) {
      out.putTime(type.scale(), steps);
    } else if (kind == SqlType.Kind.SMALLDATETIME) {
      out.putSmallDateTime(day, steps);
    } else if (!Wire.isOffset(offset)) {
      throw Failure.badValue(
          "has an offset that " + type + " cannot keep: whole minutes, up to 14 hours");
    } else {
      inRange(localDay(day, nanos, offset));
      out.putDateTimeOffset(type.scale(), day, steps, offset / 60);
    }
  }

  private static long localDay(long day, long nanos, int offset) {
    return day + Math.floorDiv(nanos + offset * Wire.NANOS_PER_SECOND, Wire.NANOS_PER_DAY);
  }

  /**
   * A datetime counts ticks of 1/300 s, and its value is the milliseconds that a tick prints as.
   */
  private void putDateTime(long day, long nanos, RowBuffer out) {
    long ticks = (nanos * 3 + 5_000_000) / 10_000_000;
    long shown = Wire.millisOfTicks(ticks) * 1_000_000;
    if (shown != nanos && !rounds() && shown > nanos) {
      ticks--;
    }
    if (ticks < TICKS_PER_DAY) {
      out.putDateTime(day, ticks);
    } else {
      out.putDateTime(Math.min(day + 1, lastDay), day == lastDay ? ticks - 1 : 0);
    }
  }

  /** Counts a value as rounded or as cut, and says which. Refuses it if neither is allowed. */
  private boolean rounds() {
    if (!rules.round() && !rules.truncate()) {
      String kept =
          switch (kind) {
            case SMALLDATETIME -> "whole minutes";
            case DATETIME -> "milliseconds that end in 0, 3 or 7";
            default ->
                type.scale() == 0 ? "whole seconds" : Wording.count(type.scale(), "fraction digit");
          };
      throw Failure.badValue("is finer than " + type + ", which keeps " + kept)
          .use("--round or --truncate to shorten such values");
    }
    losses.count(rules.round() ? Losses.Kind.ROUNDED : Losses.Kind.TRUNCATED);
    return rules.round();
  }

  private long inRange(long day) {
    if (day < firstDay || day > lastDay) {
      throw Failure.badValue(
          "is outside the range of "
              + type
              + ", "
              + LocalDate.ofEpochDay(firstDay)
              + " to "
              + LocalDate.ofEpochDay(lastDay));
    }
    return day;
  }
}
