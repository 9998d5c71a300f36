package io.github.fbcp.internal.source.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;

/**
 * A file in a zip archive. It is opened at its offset, because reading the archive's directory for
 * each of many members would take quadratic time.
 */
record ZipMember(StoredFile archive, ZipArchiveEntry entry) implements Stored {
  private static final int BUFFER = 32 << 10;

  static boolean isArchive(StoredFile file) throws IOException {
    try (InputStream in = file.open()) {
      return Formats.ZIP.matcher(new String(in.readNBytes(4), ISO_8859_1)).matches();
    }
  }

  /** The members that a folder of the same content would give, by name. */
  static List<ZipMember> list(StoredFile archive) {
    List<ZipMember> members = new ArrayList<>();
    try (ZipFile zip = ZipFile.builder().setPath(archive.path()).get()) {
      if (zip.getEntry("[Content_Types].xml") != null || zip.getEntry("mimetype") != null) {
        boolean spreadsheet = zip.getEntry("word/document.xml") == null;
        throw spreadsheet ? Formats.spreadsheet() : Formats.notData("a Word document");
      }
      Collections.list(zip.getEntries()).forEach(each -> members.add(new ZipMember(archive, each)));
    } catch (IOException e) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "the zip archive is cut off or damaged", e);
    }
    if (members.stream().anyMatch(member -> member.steps().contains(FileFinder.DELTA_LOG))) {
      throw FileFinder.deltaTable();
    }
    members.removeIf(
        member ->
            member.entry.isDirectory() || member.steps().stream().anyMatch(FileFinder::isHidden));
    if (members.isEmpty()) {
      throw new Failure(ErrorCode.SOURCE_UNREADABLE, "the zip archive holds no file to load");
    }
    members.forEach(ZipMember::checkReadable);
    members.sort(Comparator.comparing(ZipMember::name));
    return members;
  }

  /** The names of its folders within the archive, and its own. */
  List<String> steps() {
    return Pattern.compile("/").splitAsStream(entry.getName()).toList();
  }

  private void checkReadable() {
    if (entry.getGeneralPurposeBit().usesEncryption() || entry.isUnixSymlink()) {
      throw unsupported(entry.isUnixSymlink() ? "is a symbolic link" : "is encrypted");
    }
    int method = entry.getMethod();
    if (method != ZipArchiveEntry.STORED && method != ZipArchiveEntry.DEFLATED && !isDeflate64()) {
      throw unsupported("is packed by method " + method + ", and only Deflate is read");
    }
  }

  private boolean isDeflate64() {
    return entry.getMethod() == ZipMethod.ENHANCED_DEFLATED.getCode();
  }

  private Failure unsupported(String predicate) {
    return new Failure(ErrorCode.UNSUPPORTED, "this member of the zip archive " + predicate)
        .in(name())
        .advise("Unpack the archive first.");
  }

  @Override
  public String name() {
    return archive.name() + "!/" + entry.getName();
  }

  @Override
  public String identity() {
    return archive.identity() + "!/" + entry.getName();
  }

  @Override
  public InputStream open() throws IOException {
    SeekableByteChannel file = Files.newByteChannel(archive.path());
    return new Checked(Channels.newInputStream(file.position(entry.getDataOffset())));
  }

  @Override
  public boolean hasChanged() {
    return archive.hasChanged();
  }

  @Override
  public long size() {
    return entry.getSize();
  }

  /** The archive's, since a member's own time has no zone. */
  @Override
  public Optional<Instant> modified() {
    return archive.modified();
  }

  /** Gives the size that the directory states, if the checksum agrees. */
  private final class Checked extends BulkInput {
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private final InputStream content;
    private long left = entry.getSize();

    Checked(InputStream packed) {
      if (isDeflate64()) {
        content = new Deflate64CompressorInputStream(new BufferedInputStream(packed, BUFFER));
      } else if (entry.getMethod() == ZipArchiveEntry.DEFLATED) {
        content = new InflaterInputStream(packed, inflater, BUFFER);
      } else {
        content = packed;
      }
    }

    @Override
    int readSome(byte[] to, int offset, int length) {
      try {
        int count = left == 0 ? -1 : content.read(to, offset, (int) Math.min(length, left));
        if (count >= 0) {
          crc.update(to, offset, count);
          left -= count;
        }
        if ((count < 0 && left > 0) || (left == 0 && crc.getValue() != entry.getCrc())) {
          throw new IOException("its checksum does not match");
        }
        return count;
      } catch (IOException e) {
        throw Unpacked.damaged("this member of the zip archive", e);
      }
    }

    @Override
    public void close() throws IOException {
      try (content) {
        inflater.end();
      }
    }
  }
}
