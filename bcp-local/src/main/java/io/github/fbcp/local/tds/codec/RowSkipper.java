package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.tds.transport.MessageReader;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.List;

/**
 * The hot loop of a discarding warehouse: walks over the lengths of the rows that lie whole in the
 * reader's window. It stops before a row that is cut off, unusual or wrong, and leaves that one to
 * {@link ValueReader}, so it reports no errors itself.
 */
final class RowSkipper {
  private static final VarHandle CHAR =
      MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  // A step is a column's width plus one of these; the framing BYTE adds nothing.
  private static final int SHORT = 1 << 16;
  private static final int FIXED = 2 << 16;
  private static final int CHUNKED = 3 << 16;
  private static final int UNUSUAL = 4 << 16;
  private static final int WIDTH = 0xFFFF;

  /** A position past every limit, yet far from overflow. */
  private static final int STOP = 1 << 30;

  private final int[] steps;

  /** For the framing BYTE, the least width. For others, the bits that a length must not have. */
  private final int[] constraints;

  /** Where each column would start, and the row end, if all were full values of framing BYTE. */
  private final int[] offsets;

  RowSkipper(List<WireType> types) {
    offsets = new int[types.size() + 1];
    steps = new int[types.size()];
    constraints = new int[types.size()];
    for (int i = 0; i < steps.length; i++) {
      WireType type = types.get(i);
      steps[i] =
          switch (type.framing()) {
            case BYTE -> type.width();
            case SHORT -> SHORT + type.width();
            case FIXED -> FIXED + type.width();
            case CHUNKED -> CHUNKED;
            case LONG, VARIANT -> UNUSUAL;
          };
      offsets[i + 1] = offsets[i] + 1 + type.width();
      constraints[i] = type.framing() == Framing.BYTE ? type.minWidth() : type.isUtf16() ? 1 : 0;
    }
  }

  int skipWholeRows(MessageReader in) {
    byte[] window = in.window();
    int limit = in.limit();
    int position = in.position();
    int rows = 0;
    while (position < limit && window[position] == (byte) Token.ROW) {
      int end = endOfRow(window, position + 1, limit);
      if (end > limit) {
        break;
      }
      position = end;
      rows++;
    }
    in.skip(position - in.position());
    return rows;
  }

  /** May look at stale bytes just past the limit, but then the result is past it too. */
  private int endOfRow(byte[] window, int position, int limit) {
    int[] steps = this.steps;
    for (int column = 0; column < steps.length; column++) {
      if (position >= limit) {
        return STOP;
      }
      int step = steps[column];
      int first = window[position];
      if (first == step) {
        int base = position - offsets[column];
        int next = endOfFullValues(window, base, column + 1, limit);
        position = base + offsets[next];
        column = next - 1;
      } else if (step < SHORT) {
        if (first != 0 && (first < constraints[column] || first > step)) {
          return STOP;
        }
        position += 1 + first;
      } else if (step < FIXED) {
        int length = (char) CHAR.get(window, position);
        if (length <= (step & WIDTH) && (length & constraints[column]) == 0) {
          position += 2 + length;
        } else if (length == Framing.SHORT_NULL) {
          position += 2;
        } else {
          return STOP;
        }
      } else if (step < CHUNKED) {
        position += step & WIDTH;
      } else if (step == CHUNKED) {
        position = endOfChunks(window, position, limit, constraints[column]);
      } else {
        return STOP;
      }
    }
    return position;
  }

  /** No load here waits for another, so the processor checks several columns at once. */
  private int endOfFullValues(byte[] window, int base, int column, int limit) {
    for (; column < steps.length; column++) {
      int at = base + offsets[column];
      if (at >= limit || window[at] != steps[column]) {
        break;
      }
    }
    return column;
  }

  private static int endOfChunks(byte[] window, int position, int limit, int forbiddenBits) {
    long announced = (long) LONG.get(window, position);
    position += 8;
    if (announced == Framing.CHUNKED_NULL) {
      return position;
    }
    int total = 0;
    while (position < limit) {
      int length = (int) INT.get(window, position);
      position += 4;
      if (length == 0) {
        boolean agrees = announced == total || announced == Framing.CHUNKED_UNKNOWN_TOTAL;
        return agrees && (total & forbiddenBits) == 0 ? position : STOP;
      }
      if (length < 0 || length > limit) {
        return STOP;
      }
      position += length;
      total += length;
    }
    return STOP;
  }
}
