package io.github.fbcp.benchmarks.harness;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** What every report needs: the machine's description, and figures that suit any locale. */
public final class Reports {
  private Reports() {}

  public static String machine() throws IOException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return format(
        "%d cores (%s), %.0f GiB of memory, %s, %s %s",
        system.getAvailableProcessors(),
        processor().orElse(system.getArch()),
        system.getTotalMemorySize() / (double) (1 << 30),
        system.getName(),
        System.getProperty("java.vm.name"),
        System.getProperty("java.version"));
  }

  private static Optional<String> processor() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    if (!Files.exists(cpuInfo)) {
      return Optional.empty();
    }
    return Files.readAllLines(cpuInfo).stream()
        .filter(line -> line.startsWith("model name"))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst();
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  public static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
