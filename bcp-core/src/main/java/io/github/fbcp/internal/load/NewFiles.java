package io.github.fbcp.internal.load;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.Mode;
import io.github.fbcp.internal.batch.Tally;
import io.github.fbcp.internal.commit.Entry;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Cancellation;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.plan.Plan;
import io.github.fbcp.internal.plan.Series;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.source.StoredPart;
import io.github.fbcp.internal.type.Digests;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The files that a table has not had. They are known by their place and content, never by time.
 *
 * @param checksums of those files, by their place
 */
record NewFiles(List<? extends Part> parts, Map<String, String> checksums) {
  static final NewFiles NONE = new NewFiles(List.of(), Map.of());

  static NewFiles among(Plan plan, Map<String, String> loaded, Cancellation cancellation) {
    List<Part> parts = new ArrayList<>();
    Map<String, String> checksums = new LinkedHashMap<>();
    for (Part part : plan.parts()) {
      StoredPart file = (StoredPart) part;
      String checksum = Fingerprint.checksum(file, cancellation);
      String before = loaded.get(place(plan, file));
      if (checksum.equals(before)) {
        continue;
      } else if (before != null && plan.writing().mode() != Mode.MERGE) {
        throw new Failure(
                ErrorCode.SOURCE_CHANGED,
                "it has changed since it was loaded, and appending it again would double its rows")
            .in(part.name())
            .use("--mode merge to load it again by key");
      }
      parts.add(part);
      checksums.put(place(plan, file), checksum);
    }
    return new NewFiles(parts, checksums);
  }

  private static String place(Plan plan, StoredPart file) {
    Series series = plan.safety().series();
    String place = series == null ? file.identity() : series.place(file.identity());
    return place.length() <= Ledger.LONGEST_DETAIL ? place : Digests.of(place);
  }

  List<Entry> entries(long step) {
    return checksums.entrySet().stream()
        .map(
            file ->
                new Entry(
                    Entry.Event.FILE,
                    step,
                    Tally.NONE,
                    file.getValue(),
                    file.getKey(),
                    Entry.Journal.NONE))
        .toList();
  }
}
