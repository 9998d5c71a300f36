package io.github.fbcp.cli.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  @Test
  void schedulesLeaveOutTheTimesThatHavePassed() {
    Instant friday = Instant.parse("2024-03-29T18:00:00Z");

    assertThat(Schedule.every(Duration.ofMinutes(15), friday).after(friday.plusSeconds(40 * 60)))
        .isEqualTo("2024-03-29T18:45:00Z");
    assertThat(Schedule.cron("0 6 * * MON-FRI", ZoneId.of("Europe/Berlin")).after(friday))
        .isEqualTo("2024-04-01T04:00:00Z");
    assertThatThrownBy(() -> Schedule.cron("0 6 * *", ZoneOffset.UTC))
        .hasMessageContaining("five fields");
  }
}
