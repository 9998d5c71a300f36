package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Column;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The character sets behind bcp's {@code -C} and SQL Server's collations. */
public final class CodePages {
  /** UTF-8, on every system. */
  public static final String DEFAULT = "65001";

  private static final Pattern SQL_COLLATION = Pattern.compile("SQL_.*_CP(\\d{1,4})_.*");

  /** How the names of Windows collations start. No entry is the start of another. */
  private static final Map<Integer, String> LANGUAGES =
      Map.ofEntries(
          Map.entry(874, "THAI"),
          Map.entry(932, "JAPANESE"),
          Map.entry(936, "CHINESE_PRC CHINESE_SIMPLIFIED"),
          Map.entry(949, "KOREAN"),
          Map.entry(950, "CHINESE_TAIWAN CHINESE_HONG_KONG CHINESE_TRADITIONAL"),
          Map.entry(
              1250,
              "ALBANIAN BOSNIAN_LATIN CROATIAN CZECH HUNGARIAN POLISH ROMANIAN SERBIAN_LATIN"
                  + " SLOVAK SLOVENIAN TURKMEN"),
          Map.entry(
              1251,
              "AZERI_CYRILLIC BASHKIR BOSNIAN_CYRILLIC CYRILLIC KAZAKH MACEDONIAN"
                  + " SERBIAN_CYRILLIC TATAR UKRAINIAN YAKUT"),
          Map.entry(
              1252,
              "BRETON CORSICAN DANISH FINNISH FRENCH FRISIAN GEORGIAN GERMAN ICELANDIC LATIN1"
                  + " MAPUDUNGAN MEXICAN MODERN_SPANISH MOHAWK NORWEGIAN ROMANSH SAMI TAMAZIGHT"
                  + " TRADITIONAL_SPANISH UPPER_SORBIAN WELSH"),
          Map.entry(1253, "GREEK"),
          Map.entry(1254, "AZERI_LATIN TURKISH UZBEK_LATIN"),
          Map.entry(1255, "HEBREW"),
          Map.entry(1256, "ARABIC DARI PERSIAN UIGHUR URDU"),
          Map.entry(1257, "ESTONIAN LATVIAN LITHUANIAN"),
          Map.entry(1258, "VIETNAMESE"));

  private CodePages() {}

  /** Takes a number, ACP, OEM or the name of a character set. RAW, with no column, is UTF-8. */
  public static Charset of(String codePage) {
    String name = codePage.toUpperCase(Locale.ROOT);
    try {
      return switch (name) {
        case DEFAULT, "RAW" -> UTF_8;
        case "ACP" -> numbered(1252);
        case "OEM" -> numbered(437);
        default -> name.matches("\\d{1,5}") ? numbered(Integer.parseInt(name)) : named(name);
      };
    } catch (IllegalArgumentException e) {
      throw Failure.usage("-C " + Wording.quote(codePage) + " is not a known code page")
          .use("a number such as 65001, 1252 or 850, or -w or -N for UTF-16");
    }
  }

  /** The same for one column, whose own code page RAW means. */
  static Charset of(String codePage, Column column) {
    return isRaw(codePage) ? column.collation().charset() : of(codePage);
  }

  static boolean isRaw(String codePage) {
    return codePage.equalsIgnoreCase("RAW");
  }

  public static Charset numbered(int number) {
    if (number > 28590 && number <= 28605) {
      return named("ISO-8859-" + (number - 28590));
    }
    return named(number == 20127 ? "US-ASCII" : (number < 874 ? "IBM" : "windows-") + number);
  }

  /** Terminators and digits are looked for as ASCII, so other character sets would be misread. */
  private static Charset named(String name) {
    Charset charset = Charset.forName(name);
    if (!charset.canEncode() || !Arrays.equals("0\n".getBytes(charset), new byte[] {'0', '\n'})) {
      throw new IllegalArgumentException(name);
    }
    return charset;
  }

  static Optional<Charset> ofCollation(String collation) {
    String name = collation.toUpperCase(Locale.ROOT);
    Matcher sql = SQL_COLLATION.matcher(name);
    if (name.endsWith("_UTF8")) {
      return Optional.of(UTF_8);
    } else if (sql.matches()) {
      return Optional.of(of(sql.group(1).equals("1") ? "1252" : sql.group(1)));
    }
    return LANGUAGES.entrySet().stream()
        .filter(entry -> Arrays.stream(entry.getValue().split(" ", -1)).anyMatch(name::startsWith))
        .map(entry -> numbered(entry.getKey()))
        .findAny();
  }
}
