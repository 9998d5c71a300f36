package io.github.fbcp.internal.layout;

/** Shorthand for tests of bcp's files. */
public final class TestStyles {
  private TestStyles() {}

  /** The form with its own terminators and the default code page. */
  public static Style plainStyle(Style.Form form) {
    return new Style(form, null, null, CodePages.DEFAULT);
  }
}
