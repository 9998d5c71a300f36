package io.github.fbcp.internal.source.file;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.FileFormat;
import io.github.fbcp.internal.failure.Failure;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a file's format from its first bytes and its name, and names what cannot be loaded. */
final class Formats {
  static final Pattern ZIP = Pattern.compile("PK(\\x03\\x04|\\x05\\x06|\\x07\\x08)");

  /** No header has a control character after these letters. */
  private static final Pattern PARQUET = Pattern.compile("PAR[1E][^\\t\\r\\n\\x20-\\xFF]");

  private static final Pattern OLD_OFFICE = Pattern.compile("\\xD0\\xCF\\x11\\xE0");
  private static final Pattern OFFICE_MEMBER =
      Pattern.compile("\\[Content_Types]\\.xml|mimetype|_rels/|docProps/|xl/");

  // These two look past a byte-order mark and the zeros of UTF-16 and UTF-32.
  private static final Pattern NOT_ASCII_TEXT = Pattern.compile("[\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]");
  private static final Pattern JSON =
      Pattern.compile(
          "\\s*+(\\[\\s*+]\\s*+\\z|(\\[\\s*+)?\\{\\s*+(}|\"(\\\\.|[^\"\\\\])*+\"\\s*+:))");
  private static final Pattern MARKUP =
      Pattern.compile("(?i)\\s*<(\\?xml|!doctype|html|table)[\\s>]");

  private static final Pattern EXTENSION =
      Pattern.compile("(?i)\\.(parquet|parq|json|jsonl|ndjson)(\\.(gz|gzip|zst|zstd|bz2))?\\z");
  static final Pattern PACKED = Pattern.compile("(?i)\\.(gz|gzip|zst|zstd|bz2|zip)\\z");

  private static final List<Map.Entry<Pattern, String>> OTHERS =
      List.of(
          other("%PDF-", "a PDF document"),
          other("SQLite format 3\\x00", "an SQLite database"),
          other("Obj\\x01", "an Avro file"),
          other("ORC[\\x00-\\x08\\x0E-\\x1F]", "an ORC file"),
          other("ARROW1\\x00", "an Arrow file"),
          other("\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a.*\\x00", "an image"),
          other("\\xFD7zXZ", "packed with xz"),
          other("\\x04\\x22\\x4D\\x18", "packed with LZ4"),
          other("\\x1F\\x8B", "packed twice, or a damaged gzip file"),
          other("7z\\xBC\\xAF", "a 7-Zip archive"),
          other("Rar!\\x1A", "a RAR archive"),
          other(".{257}ustar( {2})?\\x00", "a tar archive"));

  private Formats() {}

  private static Map.Entry<Pattern, String> other(String magic, String name) {
    return Map.entry(Pattern.compile(magic, Pattern.DOTALL), name);
  }

  /** Takes the first bytes of the content, a character for each. */
  static FileFormat choose(String name, String head, FileOptions options) {
    boolean parquet = PARQUET.matcher(head).lookingAt();
    FileFormat given = options.format();
    if (parquet && given != null && given != FileFormat.PARQUET) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "it is a Parquet file, not " + given)
          .use("--format parquet");
    } else if (parquet) {
      return FileFormat.PARQUET;
    }
    refuseBinary(head);
    boolean saidDelimited = options.text().delimiter() != null || !options.text().header();
    String text = saidDelimited ? "" : NOT_ASCII_TEXT.matcher(head).replaceAll("");
    Matcher extension = EXTENSION.matcher(name);
    if (given != null) {
      return given;
    } else if (MARKUP.matcher(text).lookingAt()) {
      throw notData("HTML or XML");
    } else if (extension.find()) {
      boolean json = extension.group(1).toLowerCase(Locale.ROOT).contains("json");
      return json ? FileFormat.JSON : FileFormat.PARQUET;
    }
    return JSON.matcher(text).lookingAt() ? FileFormat.JSON : FileFormat.CSV;
  }

  /** An empty JSON file has no rows, but a packed file of no bytes is a transfer that failed. */
  static void refuseCutOff(String name, Unpacked content) {
    if (content.used() == 0 && PACKED.matcher(name).find()) {
      throw new Failure(ErrorCode.SOURCE_MALFORMED, "it has no bytes, so it was cut off");
    }
  }

  private static void refuseBinary(String head) {
    boolean zip = ZIP.matcher(head).lookingAt();
    if (OLD_OFFICE.matcher(head).lookingAt() || (zip && OFFICE_MEMBER.matcher(head).find())) {
      throw spreadsheet();
    } else if (zip) {
      throw new Failure(ErrorCode.UNSUPPORTED, "a zip archive is read only from a file of its own")
          .advise("Save it as one, or unpack it first.");
    }
    for (Map.Entry<Pattern, String> other : OTHERS) {
      if (other.getKey().matcher(head).lookingAt()) {
        throw notData(other.getValue());
      }
    }
  }

  static Failure spreadsheet() {
    return new Failure(ErrorCode.UNSUPPORTED, "it is a spreadsheet, not CSV")
        .advise("Save the sheet as CSV UTF-8, and load that.");
  }

  static Failure notData(String what) {
    return new Failure(ErrorCode.UNSUPPORTED, "it is " + what)
        .advise("CSV, Parquet and JSON are read, plain or in gzip, zstd, bzip2 or zip.");
  }
}
