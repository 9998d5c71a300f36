package io.github.fbcp.cli.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script at its GO lines, as SQL Server's tools do. */
final class Scripts {
  /** What can hide a GO comes first, so that it is passed over whole. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?ims)'[^']*+'|\\[[^\\]]*+(?:]][^\\]]*+)*+]|\"[^\"]*+\"|--[^\\r\\n]*+|/\\*.*?\\*/|^[ \\t]*+(GO)[ \\t;]*+(?:--[^\\r\\n]*+)?$");

  private Scripts() {}

  static List<String> batches(String script) {
    List<String> batches = new ArrayList<>();
    int start = 0;
    for (Matcher token = TOKEN.matcher(script); token.find(); ) {
      if (token.group(1) != null) {
        batches.add(script.substring(start, token.start()));
        start = token.end();
      }
    }
    batches.add(script.substring(start));
    batches.removeIf(String::isBlank);
    return batches;
  }
}
