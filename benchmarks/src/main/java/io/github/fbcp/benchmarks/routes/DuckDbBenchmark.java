package io.github.fbcp.benchmarks.routes;

import io.github.fbcp.benchmarks.data.Dataset;
import io.github.fbcp.benchmarks.data.Format;
import io.github.fbcp.benchmarks.data.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The yardstick for staging: DuckDB turns the same CSV into Parquet, on every core. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(1)
@Warmup(iterations = 2)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init") // JMH sets the fields.
public class DuckDbBenchmark {
  @Param("LINEITEM")
  public Shape shape;

  @Param("10000000")
  public long rows;

  private Dataset data;
  private Path output;

  @Setup
  public void prepare() throws IOException {
    data = RouteBenchmark.dataset(shape, rows);
    data.file(Format.CSV);
    output = Files.createTempFile("fbcp-benchmark", ".parquet");
  }

  @Benchmark
  public void convert() throws IOException {
    data.writeParquet(output);
  }

  @TearDown
  public void tidy() throws IOException {
    Files.delete(output);
  }
}
