package io.github.fbcp.local.tds.login;

import io.github.fbcp.local.engine.Rights;

/** The users of a local warehouse. */
public enum Account {
  OWNER("owner", Rights.OWNER),
  APPENDER("appender", Rights.INSERT_AND_SELECT);

  private final String user;
  private final Rights rights;

  Account(String user, Rights rights) {
    this.user = user;
    this.rights = rights;
  }

  public String user() {
    return user;
  }

  public Rights rights() {
    return rights;
  }
}
