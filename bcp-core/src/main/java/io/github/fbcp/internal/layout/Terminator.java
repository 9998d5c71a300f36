package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The bytes that end a field.
 *
 * @param octets one character for each byte
 * @param followsFile whether its line feed stands for the file's own line ending, LF or CR LF
 */
public record Terminator(String octets, boolean followsFile) {

  private static final int LONGEST = 64;
  private static final Pattern HEX = Pattern.compile("0[xX]((?:\\p{XDigit}{2})++)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\([tnr0\\\\\"])");
  private static final String ESCAPE_LETTERS = "tnr0\\\"";
  private static final String ESCAPED = "\t\n\r\0\\\"";

  public Terminator {
    if (octets.length() > LONGEST) {
      throw Failure.usage("a terminator is longer than the limit of " + LONGEST + " bytes");
    }
  }

  /** Reads the value of {@code -t} or {@code -r}: text with escapes, or bytes such as 0x0A. */
  public static Terminator ofOption(String option, Charset charset) {
    Matcher hex = HEX.matcher(option);
    if (hex.matches()) {
      String octets = new String(HexFormat.of().parseHex(hex.group(1)), ISO_8859_1);
      return new Terminator(widened(octets, charset), false);
    }
    return ofText(unescape(option), charset);
  }

  static Terminator ofText(String text, Charset charset) {
    if (!charset.newEncoder().canEncode(text)) {
      throw Failure.usage("the terminator " + Wording.quote(text) + " is not in " + charset);
    }
    return new Terminator(new String(text.getBytes(charset), ISO_8859_1), hasBareLineFeed(text));
  }

  /** Reads a format file's terminator, which spells out bytes. */
  static Terminator ofOctets(String octets, Charset charset) {
    return new Terminator(widened(octets, charset), hasBareLineFeed(octets));
  }

  private static boolean hasBareLineFeed(String text) {
    return text.contains("\n") && !text.contains("\r");
  }

  /** A wide field's terminator is written both ways: as {@code \t\0}, and as plain {@code \t}. */
  private static String widened(String octets, Charset charset) {
    boolean whole = octets.length() % 2 == 0 && octets.contains("\0");
    return charset.equals(UTF_16LE) && !whole
        ? new String(octets.getBytes(UTF_16LE), ISO_8859_1)
        : octets;
  }

  static String unescape(String spelled) {
    return ESCAPE
        .matcher(spelled)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    String.valueOf(ESCAPED.charAt(ESCAPE_LETTERS.indexOf(escape.group(1))))));
  }

  static String escape(String text) {
    StringBuilder spelled = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      int escaped = ESCAPED.indexOf(text.charAt(i));
      spelled.append(escaped < 0 ? text.charAt(i) : "\\" + ESCAPE_LETTERS.charAt(escaped));
    }
    return spelled.toString();
  }

  public byte[] bytes() {
    return octets.getBytes(ISO_8859_1);
  }

  public boolean isEmpty() {
    return octets.isEmpty();
  }

  /** The terminator in a file whose lines end in CR LF. */
  public Terminator withCrLf(Charset charset) {
    String carriageReturn = charset.equals(UTF_16LE) ? "\r\0" : "\r";
    return followsFile ? new Terminator(octets.replace("\n", carriageReturn + "\n"), false) : this;
  }

  @Override
  public String toString() {
    return '"' + escape(octets) + '"';
  }
}
