package io.github.fbcp.cli.bcp;

import io.github.fbcp.cli.terminal.CommandFailure;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;

/** The options of Microsoft's bcp. */
enum BcpOption {
  CHARACTER('c', "", "Text in a code page."),
  WIDE('w', "", "Text in UTF-16LE."),
  NATIVE('n', "", "Native binary."),
  WIDE_NATIVE('N', "", "Native binary, with all text in UTF-16LE."),
  FORMAT_FILE('f', "FILE", "The format file."),
  XML('x', "", "With format: write the XML kind."),
  FIELD_TERMINATOR('t', "TEXT", "Ends each field but the last. Default: \\t."),
  ROW_TERMINATOR('r', "TEXT", "Ends each row. Default: \\n, which is LF or CR LF."),
  CODE_PAGE('C', "PAGE", "A number, ACP, OEM or RAW. Default: 65001, which is UTF-8."),
  FIRST_ROW('F', "N", "The first row."),
  LAST_ROW('L', "N", "The last row."),
  BATCH('b', "N", "Commit every N rows. Default: all or nothing."),
  MAX_ERRORS('m', "N", "Set up to N bad rows aside. Default: none."),
  ERROR_FILE('e', "FILE", "Takes the bad rows."),
  KEEP_NULLS('k', "", "Keep NULL in columns that have a default."),
  KEEP_IDENTITY('E', "", "Load the file's identity values."),
  HINTS('h', "HINTS", "TABLOCK, ORDER(...), CHECK_CONSTRAINTS, FIRE_TRIGGERS, ROWS_PER_BATCH=N."),
  SERVER('S', "HOST", "The server."),
  DATABASE('d', "NAME", "The warehouse or database."),
  ENTRA('G', "", "Sign in with Entra, or with FBCP_ACCESS_TOKEN if that is set."),
  USER('U', "NAME", "A SQL login, or with -G an Entra account."),
  PASSWORD('P', "TEXT", "The login's password, or with -G a file that holds a token."),
  TRUST('u', "", "Do not check who the server is."),
  CERTIFICATE('J', "PEM", "Trust this certificate alone."),
  CERTIFICATE_HOST('H', "HOST", "The name to expect in the certificate."),
  ENCRYPTION('Y', "[s|m|o]", "With s, TDS 8.0. TLS is always on."),
  INTENT('K', "ReadOnly", "Ask for a readable replica."),
  LOGIN_TIMEOUT('l', "SECONDS", "How long a login may take."),
  PACKET_SIZE('a', "BYTES", "The packet size. Default, and at most: 16384."),
  OUTPUT('o', "FILE", "Takes what would be printed."),
  QUOTED('q', "", "Quoted identifiers, which are always on."),
  TYPES_OF('V', "N", "100 or later, all of which have the same types."),
  VERSION('v', "", "Show the version."),
  HELP('?', "", "Show this help."),

  DSN(
      'D',
      "",
      "names an ODBC data source, and fbcp does not use ODBC. Use -S HOST, with --auth managed-identity if that is what it was for."),
  INTEGRATED(
      'T',
      "",
      "signs in with Windows or Kerberos, which fbcp cannot. Use -G for Entra, or -U for a SQL login."),
  REGIONAL(
      'R',
      "",
      "lets the machine's settings decide what a value means. Use --date-order, --date-format and --decimal-mark."),
  ANSWERS('i', "", "answers prompts, and fbcp has none. Use -f with a format file."),
  VECTORS(
      'z',
      "",
      "is for vector columns, which fbcp does not copy. Use queryout with a CAST to nvarchar(max), and a text column.");

  final char letter;
  private final String value;
  private final String text;

  BcpOption(char letter, String value, String text) {
    this.letter = letter;
    this.value = value;
    this.text = text;
  }

  /** Throws for a letter that is no option, or one that cannot work here. */
  static BcpOption of(char letter) {
    BcpOption option =
        Arrays.stream(values())
            .filter(each -> each.letter == letter)
            .findAny()
            .orElseThrow(
                () -> CommandFailure.usage("Unknown option -" + letter + ". See fbcp -?."));
    if (option.isRefused()) {
      throw CommandFailure.usage(option + " " + option.text);
    }
    return option;
  }

  static Stream<String> helpLines() {
    return Arrays.stream(values())
        .filter(option -> !option.isRefused())
        .map(
            option ->
                String.format(Locale.ROOT, "  %s %-9s %s", option, option.value, option.text));
  }

  private boolean isRefused() {
    return compareTo(DSN) >= 0;
  }

  boolean takesValue() {
    return !value.isEmpty();
  }

  @Override
  public String toString() {
    return "-" + letter;
  }
}
