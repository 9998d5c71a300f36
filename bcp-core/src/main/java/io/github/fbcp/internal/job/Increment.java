package io.github.fbcp.internal.job;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.mapping.Names;
import io.github.fbcp.internal.source.jdbc.Inquiry;
import io.github.fbcp.internal.source.jdbc.QueryPart;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A way to pick the rows that are new since a position. */
public abstract sealed class Increment permits Watermark, ChangeCapture {
  /**
   * The rows to read.
   *
   * @param query null for all of them
   * @param marks where the next run goes on from
   * @param watermark the source's column by which rows that are read again are found in the target,
   *     or null if no row is read twice
   * @param check throws if the rows, now that they are read, prove to be incomplete
   */
  record Reading(
      @Nullable String query,
      Map<String, String> marks,
      @Nullable String watermark,
      Runnable check) {
    static final Reading ALL = new Reading(null, Map.of());

    Reading(@Nullable String query, Map<String, String> marks) {
      this(query, marks, null, () -> {});
    }
  }

  /** The source, as one table's increment sees it. */
  record Subject(Inquiry inquiry, QueryPart part, Choices choices, List<String> key) {}

  /** What marks must have been made under to be of use. */
  abstract String way();

  /** Whether rows that are deleted in the source are found too. */
  abstract boolean deletes();

  /** Takes the marks of the last reading, which are empty if there was none. */
  abstract Reading next(Subject subject, Map<String, String> marks);

  /** Puts a failure of the reading into better words, if there are any. */
  Failure explain(Failure failure) {
    return failure;
  }

  static Inquiry.Field field(List<Inquiry.Field> fields, String name, String option) {
    Names names = new Names(fields.stream().map(Inquiry.Field::name).toList());
    return fields.get(names.find(name, option, "source"));
  }

  /** The failure for a position from which the source cannot go on. */
  static Failure lost(String why) {
    return new Failure(ErrorCode.POSITION_LOST, why)
        .advise(
            "To reload the table, run fbcp job reset with the job's file and this table, and then run the job.");
  }
}
