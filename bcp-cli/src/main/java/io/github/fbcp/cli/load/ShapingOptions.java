package io.github.fbcp.cli.load;

import io.github.fbcp.DateOrder;
import io.github.fbcp.ExtraColumns;
import io.github.fbcp.Load;
import io.github.fbcp.MissingColumns;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.options.Flags;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How a source's values and columns become a table's. */
public final class ShapingOptions {
  @Option(names = "--null", paramLabel = "TEXT", description = "Load this text as NULL.")
  List<String> nullTexts = new ArrayList<>();

  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "How to read 03/04/2024 where a column's values do not show it.")
  @Nullable DateOrder dateOrder;

  @Option(
      names = "--date-format",
      paramLabel = "COLUMN=PATTERN",
      description =
          "Read a column by a pattern such as dd.MM.yy, or as epoch-days, epoch-seconds or epoch-millis.")
  Map<String, String> dateFormats = new LinkedHashMap<>();

  @Option(
      names = "--decimal-mark",
      paramLabel = ".|,",
      description = "How to read 1,234 where a column's values do not show it.")
  @Nullable Character decimalMark;

  @Option(
      names = "--round",
      paramLabel = "COLUMN",
      arity = "0..1",
      preprocessor = AttachedOnly.class,
      description = "Round surplus digits, in one column or in all.")
  List<String> rounded = new ArrayList<>();

  @Option(
      names = "--truncate",
      paramLabel = "COLUMN",
      arity = "0..1",
      preprocessor = AttachedOnly.class,
      description = "Cut surplus parts of times. In a named column, cut long text too.")
  List<String> truncated = new ArrayList<>();

  @Option(
      names = "--map",
      paramLabel = "TARGET=SOURCE",
      description = "Fill a column from a source column, given by name or like '#3'.")
  Map<String, String> mapped = new LinkedHashMap<>();

  @Option(
      names = "--set",
      paramLabel = "TARGET=VALUE",
      description = "Fill a column with a value, or with @file, @modified or @load-id.")
  Map<String, String> constants = new LinkedHashMap<>();

  @Option(names = "--ignore", paramLabel = "SOURCE", description = "Leave a source column out.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--extra-columns",
      paramLabel = "fail|ignore|add",
      description = "What to do with source columns that the table lacks.")
  ExtraColumns extraColumns = ExtraColumns.FAIL;

  @Option(
      names = "--missing-columns",
      paramLabel = "fail|null",
      description = "What to do with table columns that the source lacks.")
  MissingColumns missingColumns = MissingColumns.FAIL;

  @Option(names = "--create", description = "Make the table if it is missing.")
  boolean create;

  @Option(names = "--all-varchar", description = "Make every new column text.")
  boolean allVarchar;

  @Option(
      names = "--varchar-length",
      paramLabel = "N|max",
      converter = Converters.Length.class,
      description = "The length of new text columns. Default: measured.")
  @Nullable Integer varcharLength;

  @Option(
      names = "--cluster-by",
      paramLabel = "COLUMN",
      split = ",",
      description = "Cluster a new Fabric table by up to four columns.")
  List<String> clusterBy = new ArrayList<>();

  public List<String> clusterBy() {
    return clusterBy;
  }

  public Load applyTo(Load load) {
    nullTexts.forEach(load::nullText);
    Optional.ofNullable(dateOrder).ifPresent(load::dateOrder);
    dateFormats.forEach(load::dateFormat);
    Optional.ofNullable(decimalMark).ifPresent(load::decimalMark);
    rounded.forEach(load::round);
    truncated.forEach(load::truncate);
    mapped.forEach(load::map);
    constants.forEach(load::set);
    ignored.forEach(load::ignore);
    Optional.ofNullable(varcharLength).ifPresent(load::varcharLength);
    clusterBy.forEach(load::clusterBy);
    Flags.when(create, load::create);
    Flags.when(allVarchar, load::allVarchar);
    return load.extraColumns(extraColumns).missingColumns(missingColumns);
  }

  /** Takes a value only after "=", so that in "--round orders.csv" the file is still the source. */
  static final class AttachedOnly implements CommandLine.IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // The interface is picocli's.
    public boolean preprocess(
        Stack<String> args,
        CommandSpec command,
        CommandLine.Model.ArgSpec option,
        Map<String, Object> info) {
      if (" ".equals(info.get("separator"))) {
        args.push("");
      }
      return false;
    }
  }
}
