package io.github.fbcp.spark;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.Warehouse;
import io.github.fbcp.internal.failure.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.internal.SQLConf;

/** The options that say which warehouse to write to, and how the driver signs in. */
final class WarehouseOptions {
  private static final List<String> SECRETS = List.of("password", "access-token");
  private static final List<String> SIGN_INS =
      List.of("access-token", "token-file", "token-provider", "auth");

  static final List<String> OPTIONS =
      Stream.of(
              List.of(
                  "server",
                  "database",
                  "workspace",
                  "warehouse",
                  "user",
                  "server-certificate",
                  "trust-server-certificate"),
              SECRETS,
              SIGN_INS)
          .flatMap(List::stream)
          .toList();

  private WarehouseOptions() {}

  /** Options outrank the {@code FBCP_*} variables. */
  static Warehouse warehouse(Options options, Map<String, String> environment) {
    SECRETS.forEach(name -> options.find(name).ifPresent(WarehouseOptions::checkHidden));
    boolean named =
        Stream.of("server", "warehouse").anyMatch(name -> options.find(name).isPresent())
            || Stream.of("FBCP_SERVER", "FBCP_WAREHOUSE").anyMatch(environment::containsKey);
    if (!named) {
      throw Failure.usage("no warehouse is named")
          .use("the options server and database")
          .use("FBCP_SERVER and FBCP_DATABASE on the driver");
    } else if (options.find("server").isPresent() && options.find("warehouse").isPresent()) {
      throw Failure.usage(
          "the option warehouse takes the place of server, so both cannot be given");
    }
    Warehouse.Builder builder = Warehouse.builder().environment(environment);
    options.find("workspace").ifPresent(value -> builder.workspace(value.text()));
    options.find("warehouse").ifPresent(value -> builder.warehouse(value.text()));
    options.find("server").ifPresent(value -> builder.host(value.text()));
    options.find("database").ifPresent(value -> builder.database(value.text()));
    options.find("server-certificate").ifPresent(value -> builder.serverCertificate(value.path()));
    options
        .find("trust-server-certificate")
        .ifPresent(value -> value.ifTrue(() -> builder.trustServerCertificate(true)));
    signIn(options, environment, builder);
    return builder.build();
  }

  private static void signIn(
      Options options, Map<String, String> environment, Warehouse.Builder builder) {
    List<OptionValue> ways =
        SIGN_INS.stream().flatMap(name -> options.find(name).stream()).toList();
    Optional<String> user = options.find("user").map(OptionValue::text);
    Optional<String> password = options.find("password").map(OptionValue::text);
    if (ways.size() > 1 || (!ways.isEmpty() && password.isPresent())) {
      throw Failure.usage("the options name several ways to sign in");
    } else if (!ways.isEmpty()) {
      OptionValue way = ways.get(0);
      switch (way.option()) {
        case "access-token" -> builder.accessToken(way.text());
        case "token-file" -> builder.accessToken(() -> read(way.path()));
        case "token-provider" -> builder.accessToken(provider(way.text()));
        default -> builder.auth(way.of(EntraAuth.class), user.orElse(""));
      }
    } else if (user.isPresent() || password.isPresent()) {
      builder.login(
          orVariable(user, environment, "USER"), orVariable(password, environment, "PASSWORD"));
    }
  }

  private static String orVariable(
      Optional<String> option, Map<String, String> environment, String name) {
    return option
        .or(() -> Optional.ofNullable(environment.get("FBCP_" + name)))
        .orElseThrow(
            () ->
                Failure.usage("a SQL login needs a user and a password")
                    .use("the option " + name.toLowerCase(Locale.ROOT))
                    .use("FBCP_" + name));
  }

  /** Spark prints a write's options in its plan, but for those whose names it takes for secret. */
  private static void checkHidden(OptionValue secret) {
    var option = new scala.collection.immutable.Map.Map1<>(secret.option(), "");
    if (SQLConf.get().redactOptions(option).equals(option)) {
      throw Failure.usage("this Spark would show the option " + secret.option() + " in its plans")
          .use("a spark.redaction.regex that matches that name")
          .use("FBCP_ACCESS_TOKEN or FBCP_PASSWORD on the driver");
    }
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new Failure(ErrorCode.SIGN_IN_FAILED, "no token can be read from it", e)
          .in(file.toString());
    }
  }

  private static Supplier<String> provider(String className) {
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      Supplier<?> tokens =
          Class.forName(className, false, loader)
              .asSubclass(Supplier.class)
              .getConstructor()
              .newInstance();
      return () -> (String) tokens.get();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new Failure(
          ErrorCode.USAGE,
          "the option token-provider must name a public Supplier<String> whose constructor takes no arguments",
          e);
    }
  }
}
