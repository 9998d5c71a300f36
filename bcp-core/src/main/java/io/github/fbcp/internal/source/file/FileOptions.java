package io.github.fbcp.internal.source.file;

import io.github.fbcp.FileFormat;
import io.github.fbcp.internal.layout.LayoutFile;
import io.github.fbcp.internal.source.bcp.BcpOptions;
import io.github.fbcp.internal.source.delimited.TextOptions;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about every file of a source.
 *
 * @param format null to tell from each file
 */
public record FileOptions(@Nullable FileFormat format, TextOptions text, BcpOptions bcp) {

  /** A native file that has its layout file beside it needs no option. */
  @Nullable FileFormat formatOf(Stored stored) {
    boolean exported =
        format == null && stored.file().map(LayoutFile::beside).filter(Files::exists).isPresent();
    return exported ? FileFormat.BCP_NATIVE : format;
  }

  /** A bcp file may start with any bytes, so only its name can say that it is packed. */
  boolean mayBePacked(Stored stored) {
    FileFormat known = formatOf(stored);
    return known == null || !known.isBcp() || Formats.PACKED.matcher(stored.name()).find();
  }
}
