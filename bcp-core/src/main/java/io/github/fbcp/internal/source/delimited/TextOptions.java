package io.github.fbcp.internal.source.delimited;

import io.github.fbcp.internal.failure.Failure;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about a text file. What is null is found from the file.
 *
 * @param quote one ASCII character, or empty for none
 */
public record TextOptions(
    @Nullable String delimiter,
    String quote,
    @Nullable String rowTerminator,
    boolean header,
    long skipLines,
    int skipFooter,
    boolean keepBlankRows,
    @Nullable Charset encoding) {

  public static final TextOptions DEFAULT =
      new TextOptions(null, "\"", null, true, 0, 0, false, null);

  private static final int LONGEST_TERMINATOR = 10;
  private static final int LONGEST_FOOTER = 1000;

  public TextOptions {
    if (quote.length() > 1 || !quote.chars().allMatch(c -> c > ' ' && c < 0x7F)) {
      throw Failure.usage("the quote must be one ASCII character, or empty for none");
    }
    for (String terminator : Arrays.asList(delimiter, rowTerminator)) {
      if (terminator != null
          && (terminator.isEmpty() || terminator.length() > LONGEST_TERMINATOR)) {
        throw Failure.usage("a delimiter or row terminator has 1 to 10 characters");
      }
      if (terminator != null && !quote.isEmpty() && terminator.contains(quote)) {
        throw Failure.usage("a delimiter or row terminator cannot hold the quote");
      }
    }
    // Taken to the letter, it would leave a CR in the last column of a Windows file.
    if ("\n".equals(rowTerminator)) {
      rowTerminator = null;
    }
    if (delimiter != null
        && (rowTerminator == null
            ? delimiter.matches("(?s)[\r\n].*")
            : delimiter.equals(rowTerminator))) {
      throw Failure.usage("the delimiter must differ from the row terminator");
    }
    if (skipLines < 0 || skipFooter < 0 || skipFooter > LONGEST_FOOTER) {
      throw Failure.usage("rows to skip cannot be negative, and a footer has at most 1,000");
    }
  }

  Dialect dialect(String delimiter) {
    return new Dialect(delimiter, quote, rowTerminator);
  }
}
