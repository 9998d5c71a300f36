package io.github.fbcp.local.type;

import java.util.Locale;

/**
 * A family of SQL types. Each says which Java class holds its values; SQL NULL is null. Constants
 * are in T-SQL's order of precedence, lowest first.
 */
public enum Kind {
  /** {@code byte[]}, padded with zeros. */
  BINARY(173),
  /** {@code byte[]}. */
  VARBINARY(165),
  /** {@code String}, padded with blanks. */
  CHAR(175),
  /** {@code String}. */
  VARCHAR(167),
  /** {@code String}, padded with blanks. */
  NCHAR(239),
  /** {@code String}. */
  NVARCHAR(231),
  /** {@code UUID}, whose text is the text that SQL Server prints. */
  UNIQUEIDENTIFIER(36),
  /** A rowversion: {@code byte[8]}. */
  TIMESTAMP(189),
  /** {@code byte[]}. */
  IMAGE(34),
  /** {@code String}. */
  TEXT(35),
  /** {@code String}. */
  NTEXT(99),
  /** {@code Boolean}. */
  BIT(104),
  /** {@code Long}, from 0 to 255. */
  TINYINT(48),
  /** {@code Long}. */
  SMALLINT(52),
  /** {@code Long}. */
  INT(56),
  /** {@code Long}. */
  BIGINT(127),
  /** {@code BigDecimal} at scale 4. */
  SMALLMONEY(122),
  /** {@code BigDecimal} at scale 4. */
  MONEY(60),
  /** {@code BigDecimal} at the type's scale. */
  NUMERIC(108),
  /** {@code BigDecimal} at the type's scale. */
  DECIMAL(106),
  /** {@code Float}. */
  REAL(59),
  /** {@code Double}. */
  FLOAT(62),
  /** {@code LocalTime}. */
  TIME(41),
  /** {@code LocalDate}. */
  DATE(40),
  /** {@code LocalDateTime} in whole minutes. */
  SMALLDATETIME(58),
  /**
   * {@code LocalDateTime} in the milliseconds that SQL Server prints for a tick: .000, .003, .007.
   */
  DATETIME(61),
  /** {@code LocalDateTime}. */
  DATETIME2(42),
  /** {@code OffsetDateTime}. */
  DATETIMEOFFSET(43),
  /** {@code String}. */
  XML(241),
  /** Always null: such a column can be made, but not filled. */
  SQL_VARIANT(98),
  /** {@code byte[]}, not interpreted. */
  HIERARCHYID(240),
  /** {@code byte[]}, not interpreted. */
  GEOMETRY(240),
  /** {@code byte[]}, not interpreted. */
  GEOGRAPHY(240);

  private final int systemTypeId;

  Kind(int systemTypeId) {
    this.systemTypeId = systemTypeId;
  }

  /** The {@code system_type_id} of the catalog views. */
  public int systemTypeId() {
    return systemTypeId;
  }

  /** The name in T-SQL. */
  public String sqlName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether values are text with a collation, which leaves out xml. */
  public boolean isText() {
    return this == CHAR || this == VARCHAR || this == TEXT || isUnicode();
  }

  /** Whether values are text whose length counts UTF-16 units. */
  public boolean isUnicode() {
    return this == NCHAR || this == NVARCHAR || this == NTEXT;
  }

  /** Whether values are kept and sent as UTF-16. */
  public boolean isUtf16() {
    return isUnicode() || this == XML;
  }

  /** Whether values are {@code byte[]}. */
  public boolean isBinary() {
    return this == BINARY || this == VARBINARY || this == IMAGE || this == TIMESTAMP || isClr();
  }

  public boolean isClr() {
    return isBetween(HIERARCHYID, GEOGRAPHY);
  }

  public boolean isInteger() {
    return isBetween(TINYINT, BIGINT);
  }

  /** Whether values are {@code BigDecimal}, which includes money. */
  public boolean isDecimal() {
    return isBetween(SMALLMONEY, DECIMAL);
  }

  /** Whether this is decimal or numeric, and not money. */
  public boolean isDecimalProper() {
    return this == DECIMAL || this == NUMERIC;
  }

  public boolean isMoney() {
    return this == MONEY || this == SMALLMONEY;
  }

  public boolean isFloat() {
    return this == REAL || this == FLOAT;
  }

  public boolean isNumber() {
    return isBetween(TINYINT, FLOAT);
  }

  public boolean isTemporal() {
    return isBetween(TIME, DATETIMEOFFSET);
  }

  public boolean isLegacyDateTime() {
    return this == DATETIME || this == SMALLDATETIME;
  }

  /** Whether a declaration gives a length. */
  public boolean hasLength() {
    return isBetween(BINARY, NVARCHAR);
  }

  /** Whether values are not padded to that length, which may then be max. */
  public boolean isVarying() {
    return this == VARCHAR || this == NVARCHAR || this == VARBINARY;
  }

  /** Whether a declaration gives the digits of a second's fraction. */
  public boolean hasFraction() {
    return this == TIME || this == DATETIME2 || this == DATETIMEOFFSET;
  }

  private boolean isBetween(Kind first, Kind last) {
    return compareTo(first) >= 0 && compareTo(last) <= 0;
  }
}
