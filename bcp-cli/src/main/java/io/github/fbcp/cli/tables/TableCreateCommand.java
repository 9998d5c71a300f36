package io.github.fbcp.cli.tables;

import static java.util.Objects.requireNonNull;

import io.github.fbcp.NewTable;
import io.github.fbcp.Tables.MappedColumn;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.load.ReadingOptions;
import io.github.fbcp.cli.load.ShapingOptions;
import io.github.fbcp.cli.options.Parsers;
import io.github.fbcp.cli.terminal.CommandFailure;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import io.github.fbcp.internal.failure.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "create",
    description =
        "Makes an empty table, with columns that are inferred from files or given, or makes one of a query's result.",
    modelTransformer = TableCreateCommand.SourcesAfterTable.class,
    footer = {
      "%nExamples:",
      "  fbcp table create dbo.sales sales.parquet --local .warehouse",
      "  fbcp table create dbo.events --column id:bigint:notnull --column 'kind:varchar(100)'",
      "  fbcp table create dbo.Sales --layout sales.sql",
      "  fbcp table create dbo.big --select 'SELECT * FROM dbo.sales WHERE amount > 100'"
    })
final class TableCreateCommand extends StepCommand {
  private static final Pattern COLUMN = Pattern.compile("(?is)(.+?):([^:]+?)(?::(not ?)?null)?");
  private static final List<String> WITHOUT_SOURCE =
      List.of("--layout", "--layout-table", "--cluster-by");

  @Parameters(index = "0", paramLabel = "TABLE", description = "The new table, such as dbo.sales.")
  String table = "";

  @Option(
      names = "--column",
      paramLabel = "NAME:TYPE[:notnull]",
      description =
          "Add a column after any others, such as id:bigint:notnull or kind:varchar(100).")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--schema-file",
      paramLabel = "FILE",
      description = "Take columns from a JSON array of objects with name, type and nullable.")
  @Nullable Path schemaFile;

  @Option(
      names = "--select",
      paramLabel = "SQL",
      description = "Take this query's columns and rows.")
  @Nullable String select;

  @Mixin ReadingOptions reading;
  @Mixin ShapingOptions shaping = new ShapingOptions();

  @Spec @Nullable CommandSpec command;

  TableCreateCommand(Terminal terminal) {
    super(terminal);
    reading = new ReadingOptions(terminal);
  }

  @Override
  void run(Warehouse opened) {
    NewTable made = tables(opened).define(table);
    if (reading.hasSources()) {
      made.inferredFrom(shaping.applyTo(opened.load(reading.source()).into(table)));
    } else {
      refuseOptionsOfSources();
      reading.layout().applyTo(made, table);
    }
    Optional.ofNullable(schemaFile).ifPresent(made::jsonSchema);
    columns.forEach(column -> addColumn(column, made));
    Optional.ofNullable(select).ifPresent(made::select);
    shaping.clusterBy().forEach(made::clusterBy);
    print(made.create());
  }

  private void refuseOptionsOfSources() {
    Optional<String> given =
        Parsers.givenOf(requireNonNull(command), "reading", "shaping")
            .filter(name -> !WITHOUT_SOURCE.contains(name))
            .findFirst();
    if (given.isPresent()) {
      throw CommandFailure.usage(given.get() + " needs a file to infer the columns from.");
    }
  }

  private static void addColumn(String given, NewTable made) {
    Matcher parts = COLUMN.matcher(given);
    if (!parts.matches()) {
      throw CommandFailure.usage(
          "--column takes NAME:TYPE or NAME:TYPE:notnull, not " + Wording.quote(given) + ".");
    }
    made.column(parts.group(1), parts.group(2), parts.group(3) == null);
  }

  private void print(List<MappedColumn> made) {
    List<String> members = List.of("name", "type", "sourceType", "nullable");
    List<String> lines = new ArrayList<>();
    lines.add("Created table " + table + " with " + Wording.count(made.size(), "column") + ".");
    made.stream()
        .filter(column -> !column.sourceType().equals(column.type()))
        .forEach(c -> lines.add("  " + c.name() + ": " + c.sourceType() + " became " + c.type()));
    report(
        Json.object(
            List.of("table", "columns"),
            table,
            made.stream()
                .map(c -> Json.object(members, c.name(), c.type(), c.sourceType(), c.nullable()))
                .toList()),
        lines);
  }

  /** Fits the options of a load to this command, which has a first argument and no target yet. */
  static final class SourcesAfterTable implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec spec) {
      for (PositionalParamSpec argument : List.copyOf(spec.positionalParameters())) {
        if (argument.isMultiValue()) {
          spec.remove(argument).add(argument.toBuilder().index("1..*").build());
        }
      }
      Stream.of("--create", "--extra-columns", "--missing-columns")
          .map(spec::findOption)
          .forEach(spec::remove);
      return spec;
    }
  }
}
