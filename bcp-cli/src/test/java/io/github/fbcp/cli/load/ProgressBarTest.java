package io.github.fbcp.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fbcp.Progress;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  @Test
  void theProgressBarShowsRowsSpeedAndTimeLeft() {
    assertThat(ProgressBar.line(new Progress(1200, 250_000_000, 1_000_000_000), 25))
        .isEqualTo("[######------------------]  25%  1,200 rows  10.0 MB/s  1:15 left");
    assertThat(ProgressBar.line(new Progress(1200, 5_000_000, -1), 2))
        .isEqualTo("1,200 rows  2.5 MB/s");
  }
}
