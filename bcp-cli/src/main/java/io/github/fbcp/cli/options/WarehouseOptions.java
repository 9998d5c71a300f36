package io.github.fbcp.cli.options;

import io.github.fbcp.EntraAuth;
import io.github.fbcp.ErrorCode;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.local.LocalWarehouse;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which warehouse a command works on, and how it signs in. */
public final class WarehouseOptions {
  /** Work on a warehouse. */
  @FunctionalInterface
  public interface Work {
    int run(Warehouse warehouse) throws IOException;
  }

  @Option(
      names = {"-S", "--server"},
      paramLabel = "HOST[,PORT]",
      description = "The server. Default: FBCP_SERVER.")
  public @Nullable String server;

  @Option(
      names = {"-d", "--database"},
      paramLabel = "NAME",
      description = "The warehouse or database. Default: FBCP_DATABASE.")
  public @Nullable String database;

  @Option(
      names = "--workspace",
      paramLabel = "NAME|ID",
      description =
          "The Fabric workspace of --warehouse, which also serves for staging. Default: FBCP_WORKSPACE.")
  @Nullable String workspace;

  @Option(
      names = "--warehouse",
      paramLabel = "NAME|ID",
      description =
          "A warehouse of that workspace, in place of -S and -d. Default: FBCP_WAREHOUSE.")
  @Nullable String name;

  @Option(
      names = "--local",
      paramLabel = "DIR",
      description = "Use a local warehouse that keeps its data in DIR, and needs no account.")
  public @Nullable Path local;

  @Option(
      names = "--auth",
      paramLabel = "WAY",
      converter = Converters.Auth.class,
      description =
          "Entra sign-in: default, cli, interactive, device-code, service-principal or managed-identity. A token in FBCP_ACCESS_TOKEN needs no option.")
  public @Nullable EntraAuth auth;

  @Option(
      names = {"-U", "--user"},
      paramLabel = "NAME",
      description = "A SQL login, with its password in FBCP_PASSWORD. Default: FBCP_USER.")
  public @Nullable String user;

  @Option(
      names = "--server-certificate",
      paramLabel = "PEM",
      description = "Trust this certificate alone. Default: FBCP_SERVER_CERTIFICATE.")
  public @Nullable Path certificate;

  @Option(names = "--trust-server-certificate", description = "Do not check who the server is.")
  public boolean trustServerCertificate;

  @Mixin StorageOptions storage = new StorageOptions();

  // Only bcp's syntax has options for these.
  public @Nullable String password;
  public @Nullable String token;

  /** What a command sets besides its options. */
  public Consumer<Warehouse.Builder> tuning = builder -> {};

  private final Terminal terminal;

  public WarehouseOptions(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Opens the warehouse, starting it first if it is local, and returns the work's exit code. */
  public int with(Work work) throws IOException {
    Terminal.Host host = terminal.host();
    if (host != null) {
      return work.run(host.warehouse());
    } else if (local == null) {
      return with(remote(), work);
    }
    if (server != null || database != null || auth != null || user != null) {
      throw CommandFailure.usage("--local names the warehouse, so -S, -d, -U and --auth cannot.");
    } else if (workspace != null || name != null) {
      throw CommandFailure.usage(
          "--local names the warehouse, so --workspace and --warehouse cannot.");
    }
    try (LocalWarehouse started = startLocal(LocalWarehouse.builder().directory(local))) {
      return with(
          Warehouse.builder().environment(started.environment()).stage(started::stage), work);
    }
  }

  public static LocalWarehouse startLocal(LocalWarehouse.Builder options) {
    try {
      return options.start();
    } catch (IOException e) {
      throw new CommandFailure(
          ErrorCode.CONNECTION_FAILED, "The local warehouse could not start: " + e.getMessage());
    }
  }

  private int with(Warehouse.Builder builder, Work work) throws IOException {
    storage.applyTo(builder, terminal.environment());
    tuning.accept(builder);
    try (Warehouse warehouse = builder.build()) {
      return work.run(warehouse);
    }
  }

  private Warehouse.Builder remote() {
    Warehouse.Builder builder = Warehouse.builder().environment(terminal.environment());
    if (name != null && server != null) {
      throw CommandFailure.usage("--warehouse takes the place of -S and -d.");
    }
    Optional.ofNullable(workspace).ifPresent(builder::workspace);
    Optional.ofNullable(name).ifPresent(builder::warehouse);
    Optional.ofNullable(server).ifPresent(builder::host);
    Optional.ofNullable(database).ifPresent(builder::database);
    Optional.ofNullable(certificate).ifPresent(builder::serverCertificate);
    if (token != null) {
      builder.accessToken(token);
    } else if (auth != null) {
      builder.auth(auth, Objects.requireNonNullElse(user, ""));
    } else if (user != null) {
      builder.login(user, password != null ? password : password(user));
    }
    return builder.trustServerCertificate(trustServerCertificate);
  }

  private String password(String login) {
    String stored = terminal.environment().get("FBCP_PASSWORD");
    if (stored != null) {
      return stored;
    }
    Console console = terminal.interactive() ? System.console() : null;
    char[] typed = console == null ? null : console.readPassword("Password for %s: ", login);
    if (typed == null) {
      throw CommandFailure.usage(
          "-U needs a password in FBCP_PASSWORD, or --auth for an Entra account.");
    }
    return new String(typed);
  }
}
