package io.github.fbcp.cli.mcp;

import io.github.fbcp.cli.load.LayoutOptions;
import io.github.fbcp.internal.commit.Ledger;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.source.file.Root;
import io.github.fbcp.internal.storage.Location;
import io.github.fbcp.internal.type.TableName;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;

/** What a tool's caller may do. Whatever is not named here as safe is out of its reach. */
public final class Policy {
  /** The most that a command does to the warehouse. */
  enum Effect {
    READS,
    ADDS,
    /** Adds, unless certain arguments are given. */
    MAY_DESTROY,
    DESTROYS
  }

  /** The commands that are tools, in the order of a walk through them. */
  static final List<Map.Entry<String, Effect>> TOOLS =
      List.of(
          Map.entry("preview", Effect.READS),
          Map.entry("load", Effect.MAY_DESTROY),
          Map.entry("history", Effect.READS),
          Map.entry("sql", Effect.DESTROYS),
          Map.entry("schema_create", Effect.ADDS),
          Map.entry("schema_list", Effect.READS),
          Map.entry("schema_drop", Effect.DESTROYS),
          Map.entry("table_create", Effect.MAY_DESTROY),
          Map.entry("table_list", Effect.READS),
          Map.entry("table_columns", Effect.READS),
          Map.entry("table_count", Effect.READS),
          Map.entry("table_read", Effect.READS),
          Map.entry("table_profile", Effect.READS),
          Map.entry("table_drop", Effect.DESTROYS),
          Map.entry("stats_create", Effect.ADDS),
          Map.entry("stats_update", Effect.ADDS),
          Map.entry("stats_show", Effect.READS),
          Map.entry("stats_list", Effect.READS),
          Map.entry("stats_drop", Effect.DESTROYS));

  static final String SOURCE = "source";

  /** Arguments that name files, and so are kept under the root. */
  static final Set<String> PATHS = Set.of(SOURCE, "layout", "schema_file", "rejects");

  static final Set<String> DESTRUCTIVE = Set.of("select", "recreate", "allow_empty");

  /** The other arguments that are known to reach nothing but the warehouse's tables. */
  private static final Set<String> PLAIN =
      Set.of(
          """
          table schema name column text rows limit sample if_exists id mode key latest_by batch_size
          streams commit route update_stats max_errors dry_run verify new_files no_ledger retries
          stall_timeout"""
              .split("\\s"));

  /** Options that only say how to read and convert values are safe as a class. */
  private static final List<String> SAFE_MIXINS = List.of("reading", "shaping");

  private static final Pattern PLACE = Pattern.compile("FILE|DIR|PATH|URL|LOCATION");

  private final @Nullable Root root;
  private final boolean allowDestructive;

  /** Takes null for a root to allow no local file. */
  public Policy(@Nullable Path root, boolean allowDestructive) {
    this.root = root == null ? null : new Root(root);
    this.allowDestructive = allowDestructive;
  }

  public Optional<Path> rootFolder() {
    return Optional.ofNullable(root).map(Root::folder);
  }

  boolean allowsDestructive() {
    return allowDestructive;
  }

  static boolean offers(Argument argument) {
    String name = argument.name();
    ArgSpec spec = argument.spec();
    boolean namesPlace =
        List.of(spec.auxiliaryTypes()).contains(Path.class)
            || PLACE.matcher(spec.paramLabel()).find();
    if (isIn(spec, Stream.of("warehouse"))) {
      return false;
    }
    return PATHS.contains(name)
        || DESTRUCTIVE.contains(name)
        || (!namesPlace && (PLAIN.contains(name) || isIn(spec, SAFE_MIXINS.stream())));
  }

  private static boolean isIn(ArgSpec spec, Stream<String> mixins) {
    Map<String, CommandSpec> all = spec.command().mixins();
    return mixins.map(all::get).anyMatch(mixin -> mixin != null && mixin.args().contains(spec));
  }

  void requireDestructive(String what) {
    if (!allowDestructive) {
      throw Failure.usage(
              what + " is refused, because this server was started without --allow-destructive")
          .advise("Nothing was changed. Only the server's user can allow it.");
    }
  }

  /** Rows in the ledger or in a claim decide what later loads and jobs replace or pass over. */
  void vetTarget(String table) {
    if (TableName.inAnyDatabase(table).schema().strip().equalsIgnoreCase(Ledger.SCHEMA)) {
      requireDestructive("writing in the schema " + Ledger.SCHEMA);
    }
  }

  /** Returns the value as the command is to get it, or refuses it. */
  String vet(String argument, String value) {
    if (DESTRUCTIVE.contains(argument)) {
      requireDestructive("the argument " + argument);
    } else if (argument.equals("mode") && !value.equalsIgnoreCase("append")) {
      requireDestructive("a mode other than append");
    }
    if (!PATHS.contains(argument)
        || (argument.equals("layout") && value.equals(LayoutOptions.TARGET))) {
      return value;
    } else if (argument.equals(SOURCE)) {
      // The library checks a URL's host, and each file that a folder or a glob leads to.
      return value.startsWith("https://") ? value : underRoot(value);
    }
    Path file = checked(underRoot(value), value);
    if (argument.equals("rejects") && Files.isRegularFile(file)) {
      requireDestructive("replacing the file that rejects names");
    }
    return file.toString();
  }

  /**
   * Where rejected rows go unless the caller says, since the working directory is out of bounds.
   */
  String rejectsFolder() {
    return root("max_errors needs a folder for the rejected rows").folder().toString();
  }

  /** Works on text, because a glob is no path on Windows. A dash becomes a file of that name. */
  private String underRoot(String given) {
    if (Location.isUrl(given)) {
      // The rest of a URL may hold a secret.
      throw Failure.usage("only a source can be a URL, and only one that starts with https://");
    }
    Path folder = root("local files are out of reach").folder();
    if (given.isEmpty() || List.of(given.split("[/\\\\]", -1)).contains("..")) {
      throw Failure.usage("is not a path inside the root folder").withValue(given);
    }
    return new File(given).isAbsolute() ? given : folder + File.separator + given;
  }

  private Path checked(String path, String given) {
    try {
      Path file = Path.of(path);
      root("local files are out of reach").check(file);
      return file;
    } catch (InvalidPathException e) {
      throw Failure.usage("is not a path").withValue(given);
    } catch (Failure failure) {
      throw failure.in(given);
    }
  }

  private Root root(String problem) {
    if (root == null) {
      throw Failure.usage(problem + ": this server was started without --root");
    }
    return root;
  }
}
