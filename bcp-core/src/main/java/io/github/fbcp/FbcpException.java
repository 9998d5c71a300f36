package io.github.fbcp;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.load.Ending;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Anything that fbcp could not do. The message says where, what was found, what is committed and
 * what to try, and is safe to print: it holds no secret and no control characters but line breaks.
 */
public sealed class FbcpException extends RuntimeException permits SupersededException {
  private final Failure failure;
  private final transient @Nullable LoadResult result;
  private final boolean finishable;

  FbcpException(Ending ending) {
    this(requireNonNull(ending.failure()), ending.state(), ending.result(), ending.finishable());
  }

  FbcpException(Failure failure) {
    this(failure, "");
  }

  FbcpException(Failure failure, String state) {
    this(failure, state, null, false);
  }

  private FbcpException(
      Failure failure, String state, @Nullable LoadResult result, boolean finishable) {
    super(
        (failure.getMessage() + "\n" + (Wording.printable(state) + " " + failure.advice()).strip())
            .strip(),
        failure.getCause());
    this.failure = failure;
    this.result = result;
    this.finishable = finishable;
  }

  static <T> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure failure) {
      throw new FbcpException(failure);
    }
  }

  /** The kind of failure, for programs to go by. */
  public ErrorCode code() {
    return failure.code();
  }

  /** The source in which it was found. */
  public Optional<String> file() {
    return Optional.ofNullable(failure.file());
  }

  /** The line of a text file, or the row of any other source, from 1. */
  public OptionalLong line() {
    return failure.line() < 0 ? OptionalLong.empty() : OptionalLong.of(failure.line());
  }

  /** The column that it concerns. */
  public Optional<String> column() {
    return Optional.ofNullable(failure.column());
  }

  /** The value that was refused, cut short if it is long. */
  public Optional<String> value() {
    return Optional.ofNullable(failure.value()).map(Wording::shorten);
  }

  /**
   * Whether the same load, run again with the result's {@linkplain Load#id id}, would finish it.
   */
  public boolean isFinishable() {
    return finishable;
  }

  /** How far the load came and what the table holds. Empty if no load began. */
  public Optional<LoadResult> result() {
    return Optional.ofNullable(result);
  }
}
