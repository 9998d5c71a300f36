package io.github.fbcp.internal.source.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Expands a page, in any of Parquet's codecs but LZO. */
final class Decompressor {
  /** The first bytes of an LZ4 frame, in the order of the file. */
  private static final int LZ4_FRAME = 0x04224D18;

  private final byte[] stored;

  Decompressor(byte[] stored) {
    this.stored = stored;
  }

  /**
   * Expands the stored bytes into exactly {@code size} bytes.
   *
   * @param plain how many bytes at the start are not compressed
   */
  void expand(CompressionCodec codec, int length, int plain, byte[] page, int size) {
    if (codec == CompressionCodec.LZO) {
      throw Refusals.unsupported("LZO compression");
    }
    System.arraycopy(stored, 0, page, 0, plain);
    long end;
    try {
      // A page of NULLs may have nothing after its levels, which no codec takes for valid.
      end = plain + (length == plain ? 0 : decode(codec, plain, length, page, size - plain));
    } catch (IOException | RuntimeException e) {
      throw Refusals.corrupt("a page is not valid " + codec + " data", e);
    }
    if (end != size) {
      throw Refusals.corrupt("a page does not expand to its stated size");
    }
  }

  private long decode(CompressionCodec codec, int at, int end, byte[] page, int room)
      throws IOException {
    int length = end - at;
    InputStream in = new ByteArrayInputStream(stored, at, length);
    return switch (codec) {
      case SNAPPY -> new SnappyDecompressor().decompress(stored, at, length, page, at, room);
      case ZSTD -> Zstd.decompressByteArray(page, at, room, stored, at, length);
      case GZIP -> drain(new GZIPInputStream(in, 32 << 10), page, at, room);
      case BROTLI -> drain(new BrotliInputStream(in), page, at, room);
      case LZ4_RAW -> lz4Block(at, length, page, at, room);
      case LZ4 ->
          length > Integer.BYTES && ByteBuffer.wrap(stored).getInt(at) == LZ4_FRAME
              ? drain(new FramedLZ4CompressorInputStream(in, true), page, at, room)
              : lz4HadoopOrRaw(at, length, page, room);
      case UNCOMPRESSED, LZO -> drain(in, page, at, room);
    };
  }

  /** Returns more than the room if the stream has more. Its end is where checksums are checked. */
  private static long drain(InputStream stream, byte[] page, int at, int room) throws IOException {
    try (stream) {
      int count = stream.readNBytes(page, at, room);
      return stream.read() < 0 ? count : count + 1L;
    }
  }

  /** Writers have used one name for both, and only trying tells them apart. */
  private int lz4HadoopOrRaw(int at, int length, byte[] page, int room) {
    return isHadoopLz4(ByteBuffer.wrap(stored, at, length), page, at, at + room)
        ? room
        : lz4Block(at, length, page, at, room);
  }

  /** Expands Hadoop's framing: each block's size, and then its pieces with their lengths. */
  private boolean isHadoopLz4(ByteBuffer in, byte[] page, int start, int end) {
    int at = start;
    long blockEnd = start;
    try {
      while (in.remaining() >= Integer.BYTES) {
        int size = in.getInt();
        if (at == blockEnd) {
          blockEnd += size;
        } else if (size >= 0 && size <= in.remaining()) {
          at += lz4Block(in.position(), size, page, at, end - at);
          in.position(in.position() + size);
        } else {
          return false;
        }
      }
    } catch (MalformedInputException e) {
      return false;
    }
    return !in.hasRemaining() && at == end && blockEnd == end;
  }

  private int lz4Block(int from, int length, byte[] page, int at, int room) {
    return new Lz4Decompressor().decompress(stored, from, length, page, at, room);
  }
}
