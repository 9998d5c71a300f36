package io.github.fbcp.local.tds.codec;

/** The bytes that introduce the parts of a reply or of a bulk load. */
public final class Token {
  public static final int RETURN_STATUS = 0x79;
  public static final int COLUMNS = 0x81;
  public static final int ERROR = 0xAA;
  public static final int INFO = 0xAB;
  public static final int RETURN_VALUE = 0xAC;
  public static final int LOGIN_ACK = 0xAD;
  public static final int FEATURE_ACK = 0xAE;
  public static final int ROW = 0xD1;
  public static final int NULL_BITMAP_ROW = 0xD2;
  public static final int ENVIRONMENT_CHANGE = 0xE3;
  public static final int DONE = 0xFD;
  public static final int DONE_PROCEDURE = 0xFE;
  public static final int DONE_IN_PROCEDURE = 0xFF;

  private Token() {}
}
