package io.github.fbcp.cli;

import io.github.fbcp.cli.bcp.BcpSyntax;
import io.github.fbcp.cli.job.JobCommand;
import io.github.fbcp.cli.load.LoadCommand;
import io.github.fbcp.cli.load.PreviewCommand;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.tables.SchemaCommand;
import io.github.fbcp.cli.tables.SqlCommand;
import io.github.fbcp.cli.tables.StatsCommand;
import io.github.fbcp.cli.tables.TableCommand;
import io.github.fbcp.cli.terminal.Errors;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.cli.upkeep.CleanCommand;
import io.github.fbcp.cli.upkeep.DoctorCommand;
import io.github.fbcp.cli.upkeep.HistoryCommand;
import java.lang.reflect.Constructor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point. */
@Command(
    name = "fbcp",
    description = "Bulk-loads Microsoft Fabric Warehouse and SQL Server.",
    scope = CommandLine.ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    footer = {
      "%nExamples:",
      "  fbcp load orders.csv --table dbo.orders --create --local .warehouse",
      "  fbcp sql \"SELECT COUNT(*) FROM dbo.orders\" --local .warehouse",
      "  fbcp dbo.Sales in sales.csv -S HOST -d Sales -G -c -t ,    (bcp's syntax: see fbcp '-?')"
    })
public final class Main {
  private static final Map<String, Class<?>> COMMANDS = new LinkedHashMap<>();

  static {
    COMMANDS.put("load", LoadCommand.class);
    COMMANDS.put("preview", PreviewCommand.class);
    COMMANDS.put("sql", SqlCommand.class);
    COMMANDS.put("schema", SchemaCommand.class);
    COMMANDS.put("table", TableCommand.class);
    COMMANDS.put("stats", StatsCommand.class);
    COMMANDS.put("job", JobCommand.class);
    COMMANDS.put("history", HistoryCommand.class);
    COMMANDS.put("clean", CleanCommand.class);
    COMMANDS.put("doctor", DoctorCommand.class);
    COMMANDS.put("mcp", McpCommand.class);
    COMMANDS.put("local", LocalCommand.class);
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    prepareProcess();
    System.exit(run(Terminal.ofProcess(), args));
  }

  static void prepareProcess() {
    TlsWarmUp.start();
    // The driver logs what it also throws.
    LogManager.getLogManager().reset();
  }

  static int run(Terminal terminal, String... args) {
    if (BcpSyntax.recognises(List.of(args), COMMANDS.keySet())) {
      return new BcpSyntax(terminal, version(), List.of(args)).run();
    }
    // Reading a command's annotations takes a while, so only the one that is wanted is read.
    String first = args.length == 0 ? "" : args[0];
    boolean named = COMMANDS.containsKey(first) || first.equals("--version");
    CommandLine line = model(terminal, name -> !named || name.equals(first));
    Errors errors = new Errors(terminal, List.of(args));
    try {
      return Parsers.configured(line)
          .setOut(terminal.out())
          .setErr(terminal.err())
          .setParameterExceptionHandler((e, ignored) -> errors.usage(e))
          .setExecutionExceptionHandler((e, command, parsed) -> errors.failure(e))
          .execute(args.length == 0 ? new String[] {"--help"} : args);
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  /** Every command and option, for what is generated from them. */
  public static CommandLine model() {
    return model(Terminal.ofProcess(), name -> true);
  }

  private static CommandLine model(Terminal terminal, Predicate<String> wanted) {
    CommandLine.IFactory factory = new TerminalFactory(terminal);
    CommandLine line = new CommandLine(new Main(), factory);
    COMMANDS.forEach(
        (name, type) -> {
          if (wanted.test(name)) {
            // Made here, because picocli runs no model transformer for a class that it is given.
            line.addSubcommand(name, new CommandLine(type, factory));
          }
        });
    line.getCommandSpec().version(version());
    return line;
  }

  private static String version() {
    return "fbcp " + Main.class.getPackage().getImplementationVersion();
  }

  /** Gives the terminal to each command and mixin whose constructor takes one. */
  private record TerminalFactory(Terminal terminal) implements CommandLine.IFactory {
    @Override
    public <K> K create(Class<K> type) throws Exception {
      try {
        Constructor<K> constructor = type.getDeclaredConstructor(Terminal.class);
        constructor.setAccessible(true);
        return constructor.newInstance(terminal);
      } catch (NoSuchMethodException e) {
        return CommandLine.defaultFactory().create(type);
      }
    }
  }
}
