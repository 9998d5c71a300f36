package io.github.fbcp.internal.source;

import io.github.fbcp.internal.failure.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a load skipped or chose, for its summary. The same notice from many files counts once. */
public final class Notices {
  private static final int MOST = 20;

  private final Map<String, Files> byText = new LinkedHashMap<>();
  private long leftOut;

  private static final class Files {
    final String first;
    long others;

    Files(String first) {
      this.first = first;
    }
  }

  /** Takes a whole sentence about the load. */
  public synchronized void add(String sentence) {
    byText.putIfAbsent(sentence, new Files(""));
  }

  /** Takes a sentence that goes after the file's name. */
  public synchronized void add(String file, String sentence) {
    Files files = byText.get(sentence);
    if (files != null) {
      files.others++;
    } else if (byText.size() < MOST) {
      byText.put(sentence, new Files(file));
    } else {
      leftOut++;
    }
  }

  public synchronized List<String> list() {
    List<String> notices = new ArrayList<>();
    byText.forEach(
        (text, files) -> {
          String others =
              files.others == 0 ? "" : " and " + Wording.count(files.others, "other file");
          notices.add(
              Wording.printable(files.first.isEmpty() ? text : files.first + others + ": " + text));
        });
    if (leftOut > 0) {
      notices.add("And " + Wording.count(leftOut, "more notice") + " about other files.");
    }
    return notices;
  }
}
