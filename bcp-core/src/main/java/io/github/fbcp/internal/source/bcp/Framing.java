package io.github.fbcp.internal.source.bcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.layout.Field;
import io.github.fbcp.internal.layout.Storage;
import io.github.fbcp.internal.source.Limits;
import io.github.fbcp.internal.type.SqlType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** How the end of a field is found, worked out once so that the hot loop reads plain values. */
final class Framing {
  private static final Map<Charset, BitSet> LEAD_BYTES = new ConcurrentHashMap<>();

  /** No character of several bytes ends in a byte below this. */
  private static final int LEAST_TRAIL_BYTE = 0x40;

  final boolean delimited;
  final int prefix;
  final byte[] terminator;

  /** The bytes of every value, or 0 where they vary. */
  final int width;

  /** Whether it is a binary value of fixed width with no terminator, the commonest kind. */
  final boolean plain;

  final long prefixMask;

  /** 1 in UTF-16, where lengths are even, and otherwise 0. */
  final int oddMask;

  /** The most bytes of a value. A value that is merely too long for its column is let through. */
  final int longest;

  /** Bytes that take the next one with them, where that could pass for the terminator. */
  final @Nullable BitSet leadBytes;

  Framing(Field field, boolean crLf) {
    Storage storage = field.storage();
    delimited = field.isDelimited();
    prefix = field.prefix();
    terminator = (crLf ? field.terminator().withCrLf(field.charset()) : field.terminator()).bytes();
    width = storage.width() > 0 || prefix > 0 || delimited ? storage.width() : field.length();
    plain = storage.width() > 0 && terminator.length == 0;
    prefixMask = prefix == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * prefix);
    oddMask = storage == Storage.SQLNCHAR ? 1 : 0;
    boolean hex = storage.isText() && field.type() != null && field.type().isBinary();
    // A byte of a code page can take three in a file in UTF-8.
    longest = prefix == 2 ? 3 * SqlType.MAX_BYTES : Limits.FIELD_BYTES << (oddMask + (hex ? 1 : 0));
    boolean mayTrail =
        delimited
            && storage == Storage.SQLCHAR
            && (terminator[0] & 0xFF) >= LEAST_TRAIL_BYTE
            && !field.charset().equals(UTF_8)
            && field.charset().newEncoder().maxBytesPerChar() > 1;
    leadBytes = mayTrail ? LEAD_BYTES.computeIfAbsent(field.charset(), Framing::leadBytes) : null;
  }

  boolean endsLike(Framing other) {
    return delimited
        && other.delimited
        && leadBytes == null
        && other.leadBytes == null
        && oddMask == other.oddMask
        && Arrays.equals(terminator, other.terminator);
  }

  /** The byte to look for, of which only a delimited field has need. */
  byte mark() {
    return delimited ? terminator[0] : (byte) '\n';
  }

  private static BitSet leadBytes(Charset charset) {
    BitSet leads = new BitSet();
    for (int value = 0x80; value <= 0xFF; value++) {
      ByteBuffer alone = ByteBuffer.wrap(new byte[] {(byte) value});
      CoderResult result = charset.newDecoder().decode(alone, CharBuffer.allocate(2), false);
      leads.set(value, result.isUnderflow() && alone.hasRemaining());
    }
    return leads;
  }
}
