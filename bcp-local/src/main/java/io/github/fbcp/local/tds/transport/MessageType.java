package io.github.fbcp.local.tds.transport;

/** The first byte of a packet's header. */
public final class MessageType {
  public static final int SQL_BATCH = 0x01;
  public static final int RPC = 0x03;
  public static final int REPLY = 0x04;
  public static final int ATTENTION = 0x06;
  public static final int BULK_LOAD = 0x07;
  public static final int TRANSACTION = 0x0E;
  public static final int LOGIN = 0x10;
  public static final int PRELOGIN = 0x12;

  private MessageType() {}
}
