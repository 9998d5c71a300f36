package io.github.fbcp.internal.rejects;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.source.Notices;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.storage.Store;
import io.github.fbcp.internal.type.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The files that people get of rejected rows: the rows as they were, to mend and load again, and
 * beside them a CSV file of where each was and why. Rows with other headers go to further files.
 */
public final class RejectFiles {
  private final Path folder;
  private final String stem;

  /** With its dot, or null to take the source's. */
  private final @Nullable String extension;

  private @Nullable ErrorFile errorFile;

  private final Consumer<List<Path>> afterwards;

  public RejectFiles(Plan plan, String loadId, Notices notices) {
    Store location = plan.safety().dryRun() ? null : plan.safety().errorLocation();
    afterwards =
        location == null
            ? files -> {}
            : files -> notices.add(ErrorLocation.copy(files, location, loadId));
    Path given = plan.safety().rejects();
    if (given == null || (Files.isDirectory(given) && !plan.safety().errorFile())) {
      folder = Objects.requireNonNullElse(given, Path.of(""));
      // A job's tables share their id, and may share their name.
      Series series = plan.safety().series();
      String which = series == null ? "" : series.claimKey().substring(0, 6) + "-";
      stem =
          (plan.table().table() + "-" + which + loadId)
                  .replaceAll("[^\\w.-]", "_")
                  .replaceFirst("(.{100}).*", "$1")
              + ".rejects";
      extension = null;
      return;
    }
    String name = String.valueOf(given.getFileName());
    int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
    // Scripts send bcp's errors to /dev/null, beside which no journal can lie.
    boolean special = Files.exists(given) && !Files.isRegularFile(given);
    folder =
        special
            ? Path.of(System.getProperty("java.io.tmpdir"))
            : Objects.requireNonNullElse(given.getParent(), Path.of(""));
    stem = name.substring(0, dot);
    extension = name.substring(dot);
    if (!plan.safety().errorFile() && (special || !Files.isDirectory(folder))) {
      throw Failure.usage("--rejects must name a folder that exists, or a file in one");
    }
    String place = given.toAbsolutePath().normalize().toString();
    if (plan.parts().stream()
        .anyMatch(part -> part instanceof StoredPart file && file.identity().equals(place))) {
      throw Failure.usage("--rejects names a file of the source");
    }
    errorFile = plan.safety().errorFile() ? ErrorFile.begin(given) : null;
  }

  /** Hidden, so that a load of the folder passes over it. */
  Path journal(String runId) {
    return folder.toAbsolutePath().resolve("." + stem + "." + runId.substring(0, 8) + ".journal");
  }

  /** Writes out that many bytes of a journal, and returns the first file of rows, if any. */
  Optional<Path> write(@Nullable Path journal, long bytes) throws IOException {
    if (errorFile != null) {
      return journal == null || bytes == 0
          ? Optional.empty()
          : Optional.of(errorFile.write(records(journal, bytes)));
    }
    Path reasons = folder.resolve(stem + ".reasons.csv");
    if (journal == null || bytes == 0) {
      if (extension != null) {
        // Left where they are, an earlier load's rejects would pass for this one's.
        moveAside(folder.resolve(stem + extension));
        moveAside(reasons);
      }
      return Optional.empty();
    }
    Map<List<String>, Output> byForm = new LinkedHashMap<>();
    try (CSVParser records = records(journal, bytes);
        Output why = new Output(reasons, "\r\n")) {
      why.add("file,line,column,reason,saved in");
      Output rows = null;
      for (CSVRecord record : records) {
        if (record.size() > 5) {
          rows = outputFor(record.toList().subList(5, 8), byForm);
        }
        if (rows != null) {
          rows.add(record.get(4));
          String savedIn =
              new String(String.valueOf(rows.path.getFileName()).getBytes(UTF_8), Rejects.BYTES);
          why.add(
              CSVFormat.RFC4180.format(
                  inert(record.get(0)),
                  record.get(1),
                  inert(record.get(2)),
                  inert(record.get(3)),
                  inert(savedIn)));
        }
      }
    } finally {
      for (Output rows : byForm.values()) {
        rows.close();
      }
    }
    afterwards.accept(
        Stream.concat(byForm.values().stream().map(rows -> rows.path), Stream.of(reasons))
            .toList());
    return byForm.values().stream().findFirst().map(rows -> rows.path);
  }

  private static CSVParser records(Path journal, long bytes) throws IOException {
    InputStream in = BoundedInputStream.builder().setPath(journal).setMaxCount(bytes).get();
    return CSVParser.parse(in, Rejects.BYTES, Rejects.JOURNAL);
  }

  /** Takes an extension, a header and a terminator. */
  private Output outputFor(List<String> form, Map<List<String>, Output> byForm) throws IOException {
    Output rows = byForm.get(form);
    if (rows == null) {
      String number = byForm.isEmpty() ? "" : "-" + (byForm.size() + 1);
      String ending =
          Objects.requireNonNullElse(extension, "." + form.get(0).replaceAll("\\W", ""));
      rows = new Output(folder.resolve(stem + number + ending), form.get(2));
      byForm.put(form, rows);
      rows.writer.write(form.get(1));
    }
    return rows;
  }

  /** A spreadsheet would run a cell that starts like a formula. */
  private static String inert(String cell) {
    return cell.matches("(?s)[-+=@].+") ? "'" + cell : cell;
  }

  private static void moveAside(Path file) throws IOException {
    for (int n = 1; Files.exists(file); n++) {
      Path aside = file.resolveSibling(file.getFileName() + "." + n);
      if (!Files.exists(aside)) {
        Files.move(file, aside);
      }
    }
  }

  /** A file that appears whole, and never costs the user what was there under its name. */
  private static final class Output implements AutoCloseable {
    private final Path path;
    private final Path partial;
    private final String terminator;
    private final Writer writer;

    Output(Path path, String terminator) throws IOException {
      this.path = path;
      this.terminator = terminator;
      partial =
          path.resolveSibling("." + path.getFileName() + "." + Digests.random().substring(0, 8));
      writer = Files.newBufferedWriter(partial, Rejects.BYTES);
    }

    void add(String row) throws IOException {
      writer.append(row).append(terminator);
    }

    @Override
    public void close() throws IOException {
      writer.close();
      // An earlier run of this same load wrote the start of the same text.
      long differs = Files.exists(path) ? Files.mismatch(path, partial) : -1;
      if (differs >= 0 && differs < Files.size(path)) {
        moveAside(path);
      }
      Files.move(partial, path, StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
