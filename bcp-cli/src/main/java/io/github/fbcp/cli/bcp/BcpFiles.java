package io.github.fbcp.cli.bcp;

import io.github.fbcp.cli.terminal.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files that one of bcp's lines names. */
final class BcpFiles {
  private BcpFiles() {}

  /** Otherwise a slip of the hand would empty the data file. */
  static void refuseOneTwice(BcpArguments arguments) throws IOException {
    List<Path> files = new ArrayList<>(List.of(Path.of(arguments.file())));
    for (BcpOption option :
        List.of(BcpOption.FORMAT_FILE, BcpOption.ERROR_FILE, BcpOption.OUTPUT)) {
      Path file = arguments.path(option).orElse(null);
      if (file != null && !isDevice(file)) {
        for (Path other : files) {
          if (isSameFile(file, other)) {
            throw CommandFailure.usage(option + " names a file that this command uses already.");
          }
        }
        files.add(file);
      }
    }
  }

  private static boolean isDevice(Path file) {
    return Files.exists(file)
        ? !Files.isRegularFile(file)
        : file.toString().equalsIgnoreCase("nul");
  }

  private static boolean isSameFile(Path one, Path other) throws IOException {
    return (Files.exists(one) && Files.exists(other))
        ? Files.isSameFile(one, other)
        : one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
