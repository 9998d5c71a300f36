package io.github.fbcp.internal.rejects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.batch.Reject;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.RawForm;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rejected rows. They go to a journal of this run's own, which reaches the disk before each
 * commit and is cut back on a retry. The files that people read are written from it at the end.
 */
public final class Rejects implements AutoCloseable {
  /** In this charset each byte is a character, so rows in any state pass through unchanged. */
  static final Charset BYTES = ISO_8859_1;

  static final CSVFormat JOURNAL = CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();
  private static final List<String> JOURNAL_HEADER = List.of("fbcp rejects journal", "1");

  private final RejectFiles files;
  private final Path path;
  private @Nullable FileChannel channel;
  private @Nullable Writer writer;
  private @Nullable RawForm form;
  private Entry.Journal inherited = Entry.Journal.NONE;

  public Rejects(RejectFiles files, String runId) {
    this.files = files;
    path = files.journal(runId);
  }

  /** Starts from an earlier run's rejects, and returns false if they are not on this machine. */
  public boolean inherit(Entry.Journal earlier) {
    if (earlier.bytes() == 0) {
      return true;
    }
    // The path comes from the database, so nothing but a journal is read there, or deleted.
    Path theirs = Path.of(earlier.path());
    if (!Files.isRegularFile(theirs) || !Files.isReadable(theirs)) {
      return false;
    }
    try (FileChannel from = FileChannel.open(theirs)) {
      byte[] header = record(JOURNAL_HEADER).getBytes(BYTES);
      if (from.size() < earlier.bytes()
          || !Arrays.equals(header, Channels.newInputStream(from).readNBytes(header.length))) {
        return false;
      }
      FileChannel to = open();
      to.truncate(0);
      while (to.position() < earlier.bytes()) {
        from.transferTo(to.position(), earlier.bytes() - to.position(), to);
      }
      inherited = earlier;
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  public void add(Reject reject) {
    Failure why = reject.why();
    List<String> fields = new ArrayList<>();
    Stream.of(
            why.file(), why.line() < 0 ? "" : Long.toString(why.line()), why.column(), why.reason())
        .forEach(text -> fields.add(new String(Objects.toString(text, "").getBytes(UTF_8), BYTES)));
    fields.add(new String(reject.raw(), BYTES));
    if (!reject.form().equals(form)) {
      form = reject.form();
      fields.addAll(
          List.of(
              form.extension(),
              new String(form.header(), BYTES),
              new String(form.terminator(), BYTES)));
    }
    try {
      if (writer == null) {
        writer = new BufferedWriter(Channels.newWriter(open(), BYTES));
        writer.write(open().size() == 0 ? record(JOURNAL_HEADER) : "");
      }
      writer.write(record(fields));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  private static String record(List<String> fields) {
    StringBuilder line = new StringBuilder();
    try {
      JOURNAL.printRecord(line, fields.toArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return line.toString();
  }

  /** Puts what has been added on the disk, and says where it is. */
  public Entry.Journal sync() {
    if (channel == null) {
      return Entry.Journal.NONE;
    }
    try {
      if (writer != null) {
        writer.flush();
      }
      channel.force(false);
      return new Entry.Journal(path.toString(), channel.size());
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  public void cutBackTo(Entry.Journal mark) {
    writer = null;
    form = null;
    try {
      if (channel != null) {
        channel.truncate(bytesAt(mark));
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Writes the files that people read from that much of the journal, and returns the first. */
  public Optional<Path> publish(Entry.Journal upTo) {
    try {
      return files.write(channel == null ? null : path, bytesAt(upTo));
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** The same for a finished load, whose journals nobody will ask for again. */
  public Optional<Path> publishForGood(Entry.Journal upTo) {
    Optional<Path> file = publish(upTo);
    delete();
    deleteInherited();
    return file;
  }

  /** How much of this journal a mark covers. An earlier run's may not have been at hand. */
  private long bytesAt(Entry.Journal mark) {
    return mark.path().equals(path.toString())
        ? mark.bytes()
        : Math.min(mark.bytes(), inherited.bytes());
  }

  public void delete() {
    close();
    path.toFile().delete();
  }

  /** Deletes the journal that this one went on from, once the ledger no longer names it. */
  public void deleteInherited() {
    if (inherited.bytes() > 0) {
      Path.of(inherited.path()).toFile().delete();
    }
  }

  private FileChannel open() throws IOException {
    if (channel == null) {
      channel = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }
    return channel;
  }

  private Failure unwritable(IOException e) {
    return new Failure(
            ErrorCode.REJECTS_UNWRITABLE,
            "rejected rows cannot be written by way of "
                + path
                + ": "
                + e.getClass().getSimpleName(),
            e)
        .use("--rejects to name a file in a folder that can take them");
  }

  @Override
  public void close() {
    try {
      if (channel != null) {
        channel.close();
      }
    } catch (IOException e) {
      // What counts was forced to the disk before.
    }
  }
}
