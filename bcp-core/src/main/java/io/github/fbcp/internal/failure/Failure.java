package io.github.fbcp.internal.failure;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Something that stops a load or rejects a row. The stage that finds it says what is wrong, and the
 * stages above add where.
 */
public final class Failure extends RuntimeException {
  private final ErrorCode code;
  private final String problem;
  private final List<String> remedies = new ArrayList<>(2);
  private String advice = "";
  private @Nullable String file;
  private long line = -1;
  private @Nullable String column;
  private @Nullable String value;

  /** Takes the problem as a sentence without its full stop. */
  public Failure(ErrorCode code, String problem) {
    this(code, problem, null);
  }

  public Failure(ErrorCode code, String problem, @Nullable Throwable cause) {
    // Bad rows can come by the million, and a stack trace says nothing about them.
    super(null, cause, true, !concernsOneRow(code));
    this.code = code;
    this.problem = problem;
  }

  public static Failure usage(String problem) {
    return new Failure(ErrorCode.USAGE, problem);
  }

  /** Takes a predicate, such as "is not a number". The value goes in front of it. */
  public static Failure badValue(String predicate) {
    return new Failure(ErrorCode.BAD_VALUE, predicate);
  }

  public static Failure unreadable(IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "there is no such file";
    } else if (cause instanceof AccessDeniedException) {
      reason = "there is no permission to read it";
    } else {
      reason = "reading failed: " + Objects.toString(cause.getMessage(), cause.toString());
    }
    return new Failure(ErrorCode.SOURCE_UNREADABLE, reason, cause);
  }

  /** Returns what was thrown as a failure, whatever it was. */
  public static Failure of(Throwable thrown) {
    if (thrown instanceof Failure failure) {
      return failure;
    } else if (thrown instanceof IOException e) {
      return unreadable(e);
    } else if (thrown instanceof UncheckedIOException e) {
      return unreadable(requireNonNull(e.getCause()));
    } else if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
      return cancelled();
    } else if (thrown instanceof OutOfMemoryError) {
      return new Failure(ErrorCode.LIMIT_EXCEEDED, "the rows do not fit in Java's heap", thrown)
          .use("a larger -Xmx, which the command takes from FBCP_JAVA_OPTS");
    }
    return new Failure(ErrorCode.INTERNAL, "unexpected " + thrown, thrown);
  }

  public static Failure cancelled() {
    return new Failure(ErrorCode.CANCELLED, "the load was cancelled");
  }

  /** Adds a way out, such as "--round to round such values". */
  public Failure use(String remedy) {
    remedies.add(remedy);
    return this;
  }

  /** Sets whole sentences that go before the ways out. */
  public Failure advise(String sentences) {
    advice = sentences;
    return this;
  }

  /** Puts a whole sentence in front of the advice. */
  public Failure note(String sentence) {
    return advise((sentence + " " + advice).strip());
  }

  /** Names the file, unless a stage that knew better has done so. */
  public Failure in(String file) {
    if (this.file == null) {
      this.file = file;
    }
    return this;
  }

  public Failure atLine(long line) {
    this.line = line;
    return this;
  }

  /** Turns a line that counts from the start of a split into one that counts from the file's. */
  public Failure shiftLine(long firstLineOfSplit) {
    return line < 0 ? this : atLine(line + firstLineOfSplit);
  }

  public Failure inColumn(String column) {
    this.column = column;
    return this;
  }

  public Failure withValue(String value) {
    this.value = value;
    return this;
  }

  /**
   * The same for a front end that has other names for the options.
   *
   * @param words rewrites the problem, the advice and each way out
   * @param offered whether the front end has a way out
   */
  public Failure reworded(UnaryOperator<String> words, Predicate<String> offered) {
    Failure copy = new Failure(code, words.apply(problem), getCause()).advise(words.apply(advice));
    remedies.stream().filter(offered).map(words).forEach(copy::use);
    copy.file = file;
    copy.line = line;
    copy.column = column;
    copy.value = value;
    return copy;
  }

  public ErrorCode code() {
    return code;
  }

  /** Whether reading can go on with the next row. */
  public boolean concernsOneRow() {
    return concernsOneRow(code);
  }

  private static boolean concernsOneRow(ErrorCode code) {
    return code == ErrorCode.BAD_ROW || code == ErrorCode.BAD_VALUE;
  }

  public @Nullable String file() {
    return file;
  }

  /** The line or row, or -1. */
  public long line() {
    return line;
  }

  public @Nullable String column() {
    return column;
  }

  public @Nullable String value() {
    return value;
  }

  /** What is wrong, without where. */
  public String reason() {
    return Wording.abridged(value == null ? problem : Wording.quote(value) + " " + problem);
  }

  /** What to try, or nothing. */
  public String advice() {
    String ways = remedies.isEmpty() ? "" : "Use " + String.join(", or ", remedies) + ".";
    return Wording.printable((advice + " " + ways).strip());
  }

  /** What is wrong and what to try, on one line. */
  public String messageWithAdvice() {
    return (getMessage() + " " + advice()).strip();
  }

  @Override
  public String getMessage() {
    String place =
        (file == null ? "" : file + (line < 0 ? "" : ":" + line) + ": ")
            + (column == null ? "" : "column " + column + ": ");
    String reason = reason();
    boolean startsWithWord = place.isEmpty() && reason.matches("(?s)[a-z]+ .*");
    return Wording.abridged(place)
        + (startsWithWord ? Character.toUpperCase(reason.charAt(0)) + reason.substring(1) : reason)
        + (reason.endsWith(".") ? "" : ".");
  }
}
