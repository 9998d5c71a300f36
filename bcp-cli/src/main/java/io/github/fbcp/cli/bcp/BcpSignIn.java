package io.github.fbcp.cli.bcp;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.options.Flags;
import io.github.fbcp.cli.options.WarehouseOptions;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** Turns bcp's options for the connection into fbcp's own. */
final class BcpSignIn {
  private static final int LONGEST_TOKEN_FILE = 1 << 20;
  private static final int LONGEST_LOGIN_SECONDS = 65_535;
  private static final int SMALLEST_PACKET = 512;

  private final BcpArguments arguments;

  BcpSignIn(BcpArguments arguments) {
    this.arguments = arguments;
  }

  /** The options of the warehouse as bcp's and the long ones together give them. */
  WarehouseOptions applyTo(WarehouseOptions options, Terminal terminal) {
    arguments.value(BcpOption.SERVER).ifPresent(server -> options.server = server);
    arguments.value(BcpOption.DATABASE).ifPresent(database -> options.database = database);
    arguments.value(BcpOption.USER).ifPresent(user -> options.user = user);
    arguments.path(BcpOption.CERTIFICATE).ifPresent(pem -> options.certificate = pem);
    options.trustServerCertificate |= arguments.has(BcpOption.TRUST);
    if (arguments.database().isPresent() && options.database != null) {
      throw CommandFailure.usage("The database is named both in the table's name and by -d.");
    } else if (options.local == null) {
      arguments.database().ifPresent(database -> options.database = database);
    }
    if (arguments.has(BcpOption.ENTRA)) {
      useEntra(options, terminal);
    } else if (arguments.has(BcpOption.PASSWORD)) {
      options.user = options.user != null ? options.user : terminal.environment().get("FBCP_USER");
      options.password = arguments.options().get(BcpOption.PASSWORD);
      if (options.user == null) {
        throw CommandFailure.usage("-P needs -U, or -G if it names a file that holds a token.");
      }
    }
    options.tuning = this::tune;
    return options;
  }

  private void useEntra(WarehouseOptions options, Terminal terminal) {
    Optional<String> secret = arguments.value(BcpOption.PASSWORD);
    String token = terminal.environment().getOrDefault("FBCP_ACCESS_TOKEN", "");
    if (secret.isPresent() && options.user == null) {
      options.token = tokenIn(secret.get());
    } else if (options.local != null || (options.auth == null && !token.isEmpty())) {
      options.user = null;
    } else if (options.auth == null && secret.isPresent()) {
      throw CommandFailure.usage(
          "-G with -U and -P signs in with an Entra password, which fbcp does not send. Leave out -P, or use --auth service-principal or FBCP_ACCESS_TOKEN.");
    } else if (options.auth == null) {
      options.auth =
          options.user != null && terminal.interactive()
              ? EntraAuth.INTERACTIVE
              : EntraAuth.DEFAULT;
    }
  }

  /** The message leaves the name out, since it may be a password after all. */
  private static String tokenIn(String file) {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      return new String(in.readNBytes(LONGEST_TOKEN_FILE), UTF_16LE);
    } catch (IOException | InvalidPathException e) {
      throw CommandFailure.usage(
          "With -G and no -U, -P names a file that holds a token in UTF-16LE. It cannot be read.");
    }
  }

  int packetSize() {
    long asked = arguments.number(BcpOption.PACKET_SIZE).orElse(Long.MAX_VALUE);
    return (int) Math.max(SMALLEST_PACKET, Math.min(asked, Warehouse.LARGEST_PACKET));
  }

  private void tune(Warehouse.Builder builder) {
    builder.packetSize(packetSize());
    arguments.value(BcpOption.CERTIFICATE_HOST).ifPresent(builder::certificateHost);
    arguments
        .number(BcpOption.LOGIN_TIMEOUT)
        .map(
            seconds ->
                seconds < 1 ? LONGEST_LOGIN_SECONDS : Math.min(seconds, LONGEST_LOGIN_SECONDS))
        .ifPresent(seconds -> builder.loginTimeout(Duration.ofSeconds(seconds)));
    String encryption = arguments.value(BcpOption.ENCRYPTION).orElse("");
    if (!encryption.matches("[smo]?")) {
      throw CommandFailure.usage("-Y takes s, m or o, attached.");
    } else if (!arguments.value(BcpOption.INTENT).orElse("ReadOnly").equalsIgnoreCase("ReadOnly")) {
      throw CommandFailure.usage("-K takes only ReadOnly.");
    }
    Flags.when(encryption.equals("s"), builder::strictTls);
    Flags.when(arguments.has(BcpOption.INTENT), builder::readOnlyIntent);
  }
}
