package io.github.fbcp.local.type;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;

/** The collations that the local warehouse knows. */
public enum Collation {
  FABRIC_BINARY("Latin1_General_100_BIN2_UTF8", 65001, 0x2600_0409, 0),
  FABRIC_CASE_INSENSITIVE("Latin1_General_100_CI_AS_KS_WS_SC_UTF8", 65001, 0x2410_0409, 0),
  SQL_LATIN1("SQL_Latin1_General_CP1_CI_AS", 1252, 0x00D0_0409, 52),
  SQL_LATIN1_CASE_SENSITIVE("SQL_Latin1_General_CP1_CS_AS", 1252, 0x00C0_0409, 51),
  LATIN1("Latin1_General_CI_AS", 1252, 0x00D0_0409, 0),
  LATIN1_CASE_SENSITIVE("Latin1_General_CS_AS", 1252, 0x00C0_0409, 0),
  LATIN1_BINARY("Latin1_General_BIN2", 1252, 0x0200_0409, 0),
  LATIN1_UTF8("Latin1_General_100_CI_AS_SC_UTF8", 65001, 0x24D0_0409, 0),
  CYRILLIC("Cyrillic_General_CI_AS", 1251, 0x00D0_0419, 0),
  POLISH("Polish_CI_AS", 1250, 0x00D0_0415, 0),
  GREEK("Greek_CI_AS", 1253, 0x00D0_0408, 0),
  JAPANESE("Japanese_CI_AS", 932, 0x00D0_0411, 0);

  private static final int UTF_8 = 65001;
  private static final int IGNORE_CASE = 0x0010_0000;

  private final String sqlName;
  private final int codePage;
  private final int info;
  private final int sortId;

  Collation(String sqlName, int codePage, int info, int sortId) {
    this.sqlName = sqlName;
    this.codePage = codePage;
    this.info = info;
    this.sortId = sortId;
  }

  public static Optional<Collation> named(String name) {
    return Arrays.stream(values()).filter(c -> c.sqlName.equalsIgnoreCase(name)).findFirst();
  }

  /** The collation that TDS writes as these five bytes. */
  public static Optional<Collation> of(int info, int sortId) {
    return Arrays.stream(values()).filter(c -> c.info == info && c.sortId == sortId).findFirst();
  }

  public String sqlName() {
    return sqlName;
  }

  public int codePage() {
    return codePage;
  }

  /** The encoding of char, varchar and text. */
  public Charset charset() {
    return isUtf8()
        ? StandardCharsets.UTF_8
        : Charset.forName(codePage == 932 ? "windows-31j" : "windows-" + codePage);
  }

  public boolean isUtf8() {
    return codePage == UTF_8;
  }

  /** The first four bytes in TDS, as a little-endian number: LCID, flags and version. */
  public int info() {
    return info;
  }

  /** The fifth byte in TDS. */
  public int sortId() {
    return sortId;
  }

  public boolean ignoresCase() {
    return (info & IGNORE_CASE) != 0;
  }
}
