package io.github.fbcp.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.FileFormat;
import io.github.fbcp.StorageCredential;
import io.github.fbcp.cli.terminal.Json;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;

/** Reads the values of options. */
public final class Converters {
  private Converters() {}

  /** A size such as 400MB or 64KiB. */
  public static final class Size implements CommandLine.ITypeConverter<Long> {
    private static final Pattern SIZE =
        Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d+)?) ?(?:([kmg])(i?))?b?");

    @Override
    public Long convert(String text) {
      Matcher size = SIZE.matcher(text);
      if (!size.matches()) {
        throw new CommandLine.TypeConversionException("'" + text + "' is not a size such as 400MB");
      }
      if (size.group(2) == null) {
        return (long) Double.parseDouble(size.group(1));
      }
      int power = 1 + "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT));
      return (long)
          (Double.parseDouble(size.group(1))
              * Math.pow(size.group(3).isEmpty() ? 1000 : 1024, power));
    }
  }

  /** A terminator, in which \t, \n, \r, \0 and \\ stand for what shells make hard to type. */
  public static final class Terminator implements CommandLine.ITypeConverter<String> {
    private static final Pattern ESCAPE = Pattern.compile("\\\\[tnr0\\\\]");

    @Override
    public String convert(String text) {
      if (text.matches("(?i)0x([0-9a-f]{2})+")) {
        return new String(HexFormat.of().parseHex(text.substring(2)), UTF_8);
      }
      return text.equalsIgnoreCase("tab")
          ? "\t"
          : ESCAPE
              .matcher(text)
              .replaceAll(escape -> Matcher.quoteReplacement(escape.group().translateEscapes()));
    }
  }

  /** A time such as 500ms, 30s, 15m, 2h or 7d. */
  public static final class Time implements CommandLine.ITypeConverter<Duration> {
    private static final Pattern TIME = Pattern.compile("(\\d{1,5})(ms|s|m|h|d)|0");
    private static final Map<String, ChronoUnit> UNITS =
        Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    @Override
    public Duration convert(String text) {
      Matcher time = TIME.matcher(text);
      if (!time.matches()) {
        throw new CommandLine.TypeConversionException(
            "'" + text + "' is not a time such as 30s or 15m");
      }
      return time.group(1) == null
          ? Duration.ZERO
          : Duration.of(Long.parseLong(time.group(1)), UNITS.get(time.group(2)));
    }
  }

  /** The name of a charset. */
  public static final class Encoding implements CommandLine.ITypeConverter<Charset> {
    @Override
    public Charset convert(String text) {
      try {
        return Charset.forName(text);
      } catch (IllegalArgumentException e) {
        throw new CommandLine.TypeConversionException(
            "'" + text + "' is not an encoding such as windows-1252 or UTF-16LE");
      }
    }
  }

  /** A length, or max. */
  public static final class Length implements CommandLine.ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("(?i)max|[1-9]\\d{0,8}")) {
        throw new CommandLine.TypeConversionException("'" + text + "' is neither a length nor max");
      }
      return text.equalsIgnoreCase("max") ? -1 : Integer.parseInt(text);
    }
  }

  /** A way to sign in, spelt with hyphens. */
  public static final class Auth implements CommandLine.ITypeConverter<EntraAuth> {
    @Override
    public EntraAuth convert(String text) {
      return choice(EntraAuth.values(), text);
    }
  }

  /** A file's format, spelt with hyphens. */
  public static final class Format implements CommandLine.ITypeConverter<FileFormat> {
    @Override
    public FileFormat convert(String text) {
      return choice(FileFormat.values(), text);
    }
  }

  /** The kind of a storage credential. */
  static final class StorageKey implements CommandLine.ITypeConverter<StorageCredential> {
    @Override
    public StorageCredential convert(String text) {
      try {
        return choice(StorageCredential.values(), text);
      } catch (CommandLine.TypeConversionException e) {
        // What was typed may be the secret itself.
        throw new CommandLine.TypeConversionException("it is sas, key or workspace-identity");
      }
    }
  }

  private static <E extends Enum<E>> E choice(E[] choices, String text) {
    for (E choice : choices) {
      if (Json.word(choice).equalsIgnoreCase(text)) {
        return choice;
      }
    }
    List<String> words = Arrays.stream(choices).map(Json::word).toList();
    throw new CommandLine.TypeConversionException("'" + text + "' is not one of " + words);
  }
}
