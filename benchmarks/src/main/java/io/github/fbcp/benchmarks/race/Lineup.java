package io.github.fbcp.benchmarks.race;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.harness.Processes;
import io.github.fbcp.benchmarks.peer.CommonsCsvLoader;
import io.github.fbcp.benchmarks.peer.DriverCsvLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVParser;
import picocli.CommandLine.Option;

/** The options that choose who is timed. */
final class Lineup {
  @Option(
      names = "--contenders",
      split = ",",
      paramLabel = "NAME",
      defaultValue = "fbcp,freebcp,freebcp2,driver-csv,commons-csv",
      description =
          "Default: ${DEFAULT-VALUE}. Also library and job; limit, for the same bytes sent from memory; bcp-c, bcp-w and bcp-n for fbcp's 'in'; bare, for timing start-up with --shapes lineitem --rows 4; and, with --serve-with '', out and freebcp-out.")
  private List<String> names = List.of();

  @Option(
      names = "--formats",
      split = ",",
      paramLabel = "FORMAT",
      defaultValue = "csv",
      description =
          "What fbcp reads: ${COMPLETION-CANDIDATES}. Peers always read text. Default: csv.")
  private List<Format> formats = List.of();

  @Option(
      names = "--with",
      paramLabel = "OPTIONS",
      description =
          "Adds a line for fbcp with these options, which are split at blanks. {run} stands for a name that is new in each run. Repeatable.")
  private List<String> variants = new ArrayList<>();

  @Option(
      names = "--postgres",
      paramLabel = "URL",
      description =
          "Loads from this PostgreSQL database instead, in which it makes and keeps its tables.")
  private String postgres = "";

  List<Contender> contenders() {
    if (!postgres.isEmpty()) {
      return List.of(new FromPostgres(postgres, false), new FromPostgres(postgres, true));
    }
    return names.stream().flatMap(this::named).toList();
  }

  private Stream<Contender> named(String name) {
    return switch (name) {
      case "fbcp" -> formats.stream().flatMap(this::fbcp);
      case "bcp-c", "bcp-w", "bcp-n" -> Stream.of(new BcpIn(name.substring("bcp".length())));
      case "library" -> formats.stream().map(Library::new);
      case "job" -> formats.stream().map(FileJob::new);
      case "limit" -> Stream.of(new Limit());
      case "out" -> Stream.of(new BcpOut(false));
      case "freebcp-out" -> Stream.of(new BcpOut(true));
      case "bare" -> Stream.of(new BareProgram(false), new BareProgram(true));
      case "freebcp" -> Stream.of(new FreeBcp(1));
      case "freebcp2" -> Stream.of(new FreeBcp(2));
      case "driver-csv" ->
          Stream.of(
              new JavaPeer(
                  "SQLServerBulkCSVFileRecord", DriverCsvLoader.class, SQLServerBulkCopy.class));
      case "commons-csv" ->
          Stream.of(
              new JavaPeer(
                  "commons-csv into SQLServerBulkCopy", CommonsCsvLoader.class, CSVParser.class));
      default ->
          throw new IllegalArgumentException("No contender is called " + name + ". See --help.");
    };
  }

  private Stream<Contender> fbcp(Format format) {
    return Stream.concat(Stream.of(""), variants.stream())
        .map(options -> new Fbcp(format, Processes.words(options)));
  }
}
