package io.github.fbcp.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What one load cost. The CPU time and memory of a contender's processes are added up. */
public record Timing(
    double wallSeconds, double cpuSeconds, double serverCpuSeconds, double peakMiB) {

  /** Starts the commands together, each under GNU time, and waits for them all. */
  public static Timing of(List<List<String>> commands, Server server)
      throws IOException, InterruptedException {
    List<Client> clients = new ArrayList<>();
    double serverCpuBefore = server.cpuSeconds();
    long start = System.nanoTime();
    for (List<String> command : commands) {
      clients.add(Client.start(command, server, clients.size()));
    }
    for (Client client : clients) {
      client.process().waitFor();
    }
    double wall = (System.nanoTime() - start) / 1e9;
    double serverCpu = server.cpuSeconds() - serverCpuBefore;

    double cpu = 0;
    double peakKiB = 0;
    for (Client client : clients) {
      if (client.process().exitValue() != 0) {
        throw new IOException(
            "exit " + client.process().exitValue() + "\n" + Processes.excerpt(client.log()));
      }
      List<String> usage = Processes.words(Files.readString(client.usage()));
      cpu += Double.parseDouble(usage.get(0)) + Double.parseDouble(usage.get(1));
      peakKiB += Double.parseDouble(usage.get(2));
    }
    return new Timing(wall, cpu, serverCpu, peakKiB / 1024);
  }

  /** What a process of the latest load printed. */
  public static Path log(Server server, int process) {
    return server.scratch().resolve("client" + process + ".log");
  }

  /** The median of each figure. */
  public static Timing median(List<Timing> runs) {
    return new Timing(
        median(runs, Timing::wallSeconds),
        median(runs, Timing::cpuSeconds),
        median(runs, Timing::serverCpuSeconds),
        median(runs, Timing::peakMiB));
  }

  private static double median(List<Timing> runs, ToDoubleFunction<Timing> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  private record Client(Process process, Path log, Path usage) {
    static Client start(List<String> command, Server server, int number) throws IOException {
      Path log = Timing.log(server, number);
      Path usage = Path.of(log + ".usage");
      List<String> timed =
          new ArrayList<>(List.of("time", "-f", "%U %S %M", "-o", usage.toString()));
      timed.addAll(command);
      ProcessBuilder builder = Processes.logged(timed, log);
      builder.environment().putAll(server.variables());
      return new Client(builder.start(), log, usage);
    }
  }
}
