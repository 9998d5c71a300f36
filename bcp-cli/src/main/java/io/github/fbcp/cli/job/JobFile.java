package io.github.fbcp.cli.job;

import io.github.fbcp.CopyJob;
import io.github.fbcp.Warehouse;
import io.github.fbcp.cli.job.YamlFile.Value;
import io.github.fbcp.cli.options.Converters;
import io.github.fbcp.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A job's YAML file. Each mistake in it is thrown with its line. */
final class JobFile {
  private static final List<String> JOB_KEYS =
      List.of("name", "source", "defaults", "tables", "parallel", "lease");
  private final Path path;
  private final Terminal terminal;
  private final Value root;
  private final Map<String, Value> job;

  JobFile(Path path, Terminal terminal, Variables variables) {
    this.path = path;
    this.terminal = terminal;
    root = new YamlFile(path, variables).read("a job's file");
    job = root.members(JOB_KEYS);
  }

  /** The job with no tables, which is all that its status and a reset need. */
  CopyJob named(Warehouse warehouse) {
    CopyJob named = required("name").as(warehouse::job);
    Optional.ofNullable(job.get("lease"))
        .ifPresent(lease -> lease.as(text -> named.lease(new Converters.Time().convert(text))));
    return named;
  }

  CopyJob whole(Warehouse warehouse) {
    Path home = Objects.requireNonNullElse(path.getParent(), Path.of(""));
    CopyJob whole = named(warehouse).home(home);
    Optional.ofNullable(job.get("parallel"))
        .ifPresent(count -> count.as(text -> whole.parallel(Integer.parseInt(text))));
    JobEntries entries = new JobEntries(terminal, home);
    Optional.ofNullable(job.get("source")).ifPresent(entries::useSource);
    Optional.ofNullable(job.get("defaults")).ifPresent(entries::useDefaults);
    Value tables = required("tables");
    if (tables.items().isEmpty()) {
      throw tables.mistake("the job has no tables");
    }
    tables.items().forEach(entry -> entries.add(entry, whole));
    return whole;
  }

  private Value required(String key) {
    Value value = job.get(key);
    if (value == null) {
      throw root.mistake("the job needs the key " + key);
    }
    return value;
  }
}
