package io.github.fbcp;

import io.github.fbcp.internal.source.Part;
import java.util.List;

/**
 * Rows behind a cursor of the caller's. Every run gets the same part, which knows if it is used.
 */
final class CursorSource extends Source {
  private final Part part;

  CursorSource(Part part) {
    this.part = part;
  }

  @Override
  List<? extends Part> parts() {
    return List.of(part);
  }
}
