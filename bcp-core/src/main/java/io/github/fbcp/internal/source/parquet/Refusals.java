package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;

/** Why a Parquet file cannot be read. */
final class Refusals {
  private Refusals() {}

  static Failure corrupt(String fault) {
    return new Failure(ErrorCode.SOURCE_MALFORMED, sentence(fault));
  }

  static Failure corrupt(String fault, Throwable cause) {
    return new Failure(ErrorCode.SOURCE_MALFORMED, sentence(fault), cause);
  }

  static Failure wrongLevel() {
    return corrupt("a page has a level that its column cannot have");
  }

  static Failure unsupported(String feature) {
    return new Failure(ErrorCode.UNSUPPORTED, feature + " is not supported");
  }

  static Failure encrypted() {
    return unsupported("Parquet's encryption");
  }

  private static String sentence(String fault) {
    return "the Parquet file is corrupt: " + fault;
  }
}
