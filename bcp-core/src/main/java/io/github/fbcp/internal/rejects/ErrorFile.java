package io.github.fbcp.internal.rejects;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** bcp's error file: for each rejected row, a line that says why, and then the row. */
record ErrorFile(Path path) {

  /** Empties the file, so that an earlier load's rows cannot pass for this one's. */
  static ErrorFile begin(Path path) {
    try {
      Files.newOutputStream(path).close();
      return new ErrorFile(path);
    } catch (IOException e) {
      throw new Failure(ErrorCode.REJECTS_UNWRITABLE, "the error file cannot be written", e)
          .in(path.toString());
    }
  }

  /** Reads and closes a journal, whose rows have all of an entry but its row number. */
  Path write(CSVParser journal) throws IOException {
    try (journal;
        Writer out = Files.newBufferedWriter(path, Rejects.BYTES)) {
      for (CSVRecord record : journal) {
        if (record.getRecordNumber() > 1) {
          out.write("#@ Row " + record.get(1) + ", " + record.get(4) + System.lineSeparator());
        }
      }
    }
    return path;
  }
}
