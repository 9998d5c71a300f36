package io.github.fbcp.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The command lines that start the checkout's fbcp, and this module's own programs. */
public final class Commands {
  public static final Path CHECKOUT = Path.of(System.getProperty("checkout", ".")).toAbsolutePath();
  public static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  /** The launcher's variable for JVM flags. It is passed on, and shown in the footer. */
  public static final String JAVA_OPTIONS = "FBCP_JAVA_OPTS";

  private Commands() {}

  public static List<String> fbcp(List<String> options, String... arguments) {
    List<String> command = new ArrayList<>(List.of(CHECKOUT.resolve("fbcp").toString()));
    command.addAll(List.of(arguments));
    command.addAll(options);
    return command;
  }

  public static String fbcpVersion() throws IOException, InterruptedException {
    String version = Processes.output(fbcp(List.of(), "--version"));
    String javaOptions = System.getenv(JAVA_OPTIONS);
    return javaOptions == null ? version : version + " with `" + javaOptions + "`";
  }

  /** Starts a JVM for a single-threaded program whose objects die young. */
  public static List<String> java(Class<?> main, String... arguments) {
    return java(List.of("-XX:+UseSerialGC", "-Xmn32m"), main, arguments);
  }

  public static List<String> java(List<String> javaOptions, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>(List.of(JAVA));
    command.addAll(javaOptions);
    Collections.addAll(command, "-cp", System.getProperty("java.class.path"), main.getName());
    Collections.addAll(command, arguments);
    return command;
  }

  /** Starts a JVM with the options that the launcher gives its own. */
  public static List<String> javaAsFbcp(Class<?> main, String... arguments) {
    return java(List.of("@" + CHECKOUT.resolve("bcp-cli/target/lib/jvm.options")), main, arguments);
  }
}
