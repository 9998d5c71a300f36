package io.github.fbcp.internal.layout;

import static java.util.stream.Collectors.joining;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an export in native form leaves beside its data. It is a {@code CREATE TABLE} script whose
 * first lines give the rest, so people can read it and {@code --layout} takes it.
 *
 * @param dataBytes the data file's size, which tells when that file has been cut or replaced
 */
public record LayoutFile(Style style, List<Column> columns, long dataBytes) {
  public static final String SUFFIX = ".fbcp-layout";

  private static final int VERSION = 1;
  private static final Pattern START = Pattern.compile("-- fbcp layout, version (\\d{1,9})\\R");
  private static final Pattern SETTINGS =
      Pattern.compile(
          "-- form: (native|wide native)\\R-- code page: (\\S+)\\R-- bytes: (\\d{1,18})\\R"
              + "(?:-- field terminator: \"(.*)\"\\R)?(?:-- row terminator: \"(.*)\"\\R)?");

  public static Path beside(Path data) {
    return data.resolveSibling(data.getFileName() + SUFFIX);
  }

  /** Returns the layout file beside the data, if there is one. */
  public static Optional<LayoutFile> find(Path data) {
    if (!Files.isRegularFile(beside(data))) {
      return Optional.empty();
    }
    Description description = Description.read(beside(data));
    return Optional.of(
        of(description)
            .orElseThrow(
                () ->
                    Description.malformed(1, "it is not a layout file")
                        .in(description.file().toString())));
  }

  /** Returns nothing if the description is of another kind. */
  public static Optional<LayoutFile> of(Description description) {
    return description.parsed(
        () -> {
          String text = description.text();
          Matcher start = START.matcher(text);
          if (!start.lookingAt()) {
            return Optional.empty();
          } else if (Integer.parseInt(start.group(1)) != VERSION) {
            throw new Failure(
                ErrorCode.UNSUPPORTED, "layout version " + start.group(1) + " needs a newer fbcp");
          }
          Matcher settings = SETTINGS.matcher(text).region(start.end(), text.length());
          if (!settings.lookingAt()) {
            throw Description.malformed(2, "expected the form, the code page and the bytes");
          }
          Style.Form form =
              settings.group(1).equals("native") ? Style.Form.NATIVE : Style.Form.WIDE_NATIVE;
          return Optional.of(
              new LayoutFile(
                  new Style(form, settings.group(4), settings.group(5), settings.group(2)),
                  description.script().tables().get(0).columns(),
                  Long.parseLong(settings.group(3))));
        });
  }

  public void writeBeside(Path data) throws IOException {
    Files.writeString(
        beside(data),
        String.format(
            Locale.ROOT,
            "-- fbcp layout, version %d\n-- form: %s\n-- code page: %s\n-- bytes: %d\n%s%s"
                + "CREATE TABLE [exported] (\n  %s\n);\n",
            VERSION,
            style.form() == Style.Form.NATIVE ? "native" : "wide native",
            style.codePage(),
            dataBytes,
            terminator("field", style.fieldTerminator()),
            terminator("row", style.rowTerminator()),
            columns.stream()
                .map(column -> Sql.definition(column, column.declaration()))
                .collect(joining(",\n  "))));
  }

  private static String terminator(String what, @Nullable String option) {
    return option == null
        ? ""
        : "-- "
            + what
            + " terminator: \""
            + option.replace("\n", "\\n").replace("\r", "\\r")
            + "\"\n";
  }
}
