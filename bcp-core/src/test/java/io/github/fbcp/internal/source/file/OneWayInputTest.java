package io.github.fbcp.internal.source.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fbcp.internal.source.EndOfSample;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class OneWayInputTest {
  @Test
  void peekersSeeTheHeadWhileTheReaderGetsEverything() throws Exception {
    byte[] content = new byte[33 << 20];
    new Random(1).nextBytes(content);
    OneWayInput input = OneWayInput.of(new ByteArrayInputStream(content), "in");
    FutureTask<byte[]> reader = new FutureTask<>(() -> input.open().readAllBytes());
    new Thread(reader).start();

    for (int i = 0; i < 2; i++) {
      InputStream peek = input.peek();
      assertThat(Arrays.mismatch(peek.readNBytes(32 << 20), content)).isEqualTo(32 << 20);
      assertThatThrownBy(peek::read).isInstanceOf(EndOfSample.class);
    }
    assertThat(Arrays.mismatch(reader.get(), content)).isEqualTo(-1);
    assertThat(input.peekedAll()).isFalse();
  }

  @Test
  void aFailureThatAPeekMetReachesTheReader() {
    InputStream failsOnce =
        new BulkInput() {
          private boolean failed;

          @Override
          int readSome(byte[] to, int offset, int length) throws IOException {
            if (failed) {
              return -1;
            }
            failed = true;
            throw new IOException("reset");
          }
        };
    OneWayInput input = OneWayInput.of(failsOnce, "in");

    assertThatThrownBy(() -> input.peek().read()).hasMessage("reset");
    assertThatThrownBy(() -> input.open().read()).hasMessage("reset");
  }
}
