package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Wording;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** bcp's non-XML format file: a version, a count, and a line for each field. */
public final class FormatFile {
  /** SQL Server 2008's, the first with every type written here. Later tools read it too. */
  private static final String VERSION = "10.0";

  private static final Pattern ITEM = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|[^ \t]++");

  private FormatFile() {}

  static FileLayout parse(String octets, String codePage) {
    List<String> lines = octets.stripTrailing().lines().toList();
    if (lines.size() < 2 || !lines.get(0).strip().matches("\\d{1,2}\\.\\d")) {
      throw Description.malformed(1, "a format file starts with a version, such as 14.0");
    }
    FormatItems second = new FormatItems(2);
    int count = second.number("the count of fields", lines.get(1).strip());
    List<Field> fields = new ArrayList<>();
    Set<Integer> columns = new HashSet<>();
    for (int i = 2; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        FormatItems at = new FormatItems(i + 1);
        Field field = field(at, items(lines.get(i)), fields.size() + 1, codePage);
        if (field.column() > 0 && !columns.add(field.column())) {
          throw at.malformed("an earlier field also goes to column " + field.column());
        }
        fields.add(field);
      }
    }
    if (fields.size() != count) {
      throw second.malformed(
          "it announces " + Wording.count(count, "field") + ", but describes " + fields.size());
    }
    return second.checked(fields);
  }

  private static List<String> items(String line) {
    List<String> items = new ArrayList<>();
    for (Matcher item = ITEM.matcher(line); items.size() < 9 && item.find(); ) {
      items.add(item.group());
    }
    return items;
  }

  private static Field field(FormatItems at, List<String> items, int number, String codePage) {
    if (items.size() < 7 || items.size() > 8) {
      throw at.malformed(
          "a field has eight items: number, type, prefix length, length, terminator, column, name"
              + " and collation");
    } else if (at.number("the field's number", items.get(0)) != number) {
      throw at.malformed("field " + number + " is numbered " + items.get(0));
    } else if (unquoted(items.get(4)).equals(items.get(4))) {
      throw at.malformed("the terminator is not in double quotes");
    }
    Storage storage = at.storage(items.get(1));
    int prefix = at.prefix(items.get(2));
    int length = at.number("the length", items.get(3));
    String collation = items.size() == 8 ? unquoted(items.get(7)) : "";
    Charset charset = at.charset(storage, collation, codePage);
    return at.checked(
        new Field(
            Description.utf8(unquoted(items.get(6))).replace("\\s", " "),
            FormatItems.impliedType(storage, prefix, length),
            true,
            storage,
            prefix,
            length,
            Terminator.ofOctets(Terminator.unescape(unquoted(items.get(4))), charset),
            charset,
            collation,
            at.number("the column", items.get(5))));
  }

  private static String unquoted(String item) {
    boolean quoted = item.length() > 1 && item.startsWith("\"") && item.endsWith("\"");
    return quoted ? item.substring(1, item.length() - 1) : item;
  }

  /** Returns the file's content. */
  public static byte[] write(FileLayout layout) {
    StringBuilder octets = new StringBuilder(VERSION + "\r\n" + layout.fields().size() + "\r\n");
    int number = 0;
    for (Field field : layout.fields()) {
      String name = field.name().replaceAll("[\\s\"]", "\\\\s");
      octets.append(
          String.format(
              Locale.ROOT,
              "%-7d %-19s %-7d %-7d %-8s %-5d %-28s %s\r\n",
              ++number,
              field.storage(),
              field.prefix(),
              field.length(),
              field.terminator(),
              field.column(),
              name.isEmpty() ? "column" + number : new String(name.getBytes(UTF_8), ISO_8859_1),
              field.collation().isEmpty() ? "\"\"" : field.collation()));
    }
    return octets.toString().getBytes(ISO_8859_1);
  }
}
