package io.github.fbcp.internal.source.parquet;

import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Reads Parquet's metadata, and tells a file that is corrupt from one that cannot be read. */
final class Thrift {
  private Thrift() {}

  @FunctionalInterface
  private interface Parser<T> {
    T parse() throws IOException;
  }

  static FileMetaData footer(InputStream in, int length) throws IOException {
    return parse("its footer", () -> Util.readFileMetaData(in, length));
  }

  static PageHeader pageHeader(InputStream in) throws IOException {
    return parse("a page's header", () -> Util.readPageHeader(in));
  }

  private static <T> T parse(String subject, Parser<T> parser) throws IOException {
    try {
      return parser.parse();
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // Thrift wraps the stream's own exception, and Util wraps Thrift's.
      if (e.getCause() != null && e.getCause().getCause() instanceof IOException unreadable) {
        throw unreadable;
      }
      throw Refusals.corrupt(subject + " is malformed", e);
    }
  }
}
