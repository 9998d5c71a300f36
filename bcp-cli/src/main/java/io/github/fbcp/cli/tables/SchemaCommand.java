package io.github.fbcp.cli.tables;

import io.github.fbcp.Schemas;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.terminal.Json;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "schema",
    description = "Makes, lists and drops schemas.",
    footer = {"%nExample:", "  fbcp schema create staging --local .warehouse"},
    subcommands = {
      SchemaCommand.Create.class,
      SchemaCommand.ListAll.class,
      SchemaCommand.Drop.class
    })
public final class SchemaCommand {
  private static final String SCHEMA = "The schema, such as staging.";

  @Command(name = "create", description = "Makes a schema, unless it exists.")
  static final class Create extends StepCommand {
    @Parameters(paramLabel = "SCHEMA", description = SCHEMA)
    String schema = "";

    Create(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) {
      boolean created = schemas(opened).create(schema);
      report(
          Json.object(List.of("schema", "created"), schema, created),
          List.of(
              created
                  ? "Created schema " + schema + "."
                  : "Schema " + schema + " exists already."));
    }
  }

  @Command(name = "list", description = "Lists the schemas, with how many tables each has.")
  static final class ListAll extends StepCommand.Listing {
    ListAll(Terminal terminal) {
      super(terminal);
    }

    @Override
    void run(Warehouse opened) throws IOException {
      print(
          List.of("schema", "tables"),
          schemas(opened).list(),
          schema -> List.of(schema.name(), schema.tables()));
    }
  }

  @Command(name = "drop", description = "Drops a schema that is empty.")
  static final class Drop extends StepCommand.Dropping {
    @Parameters(paramLabel = "SCHEMA", description = SCHEMA)
    String schema = "";

    Drop(Terminal terminal) {
      super(terminal, "schema");
    }

    @Override
    String name() {
      return schema;
    }

    @Override
    boolean drop(Warehouse opened) {
      Schemas schemas = schemas(opened);
      return drop(schemas::exists, schemas::drop);
    }
  }
}
