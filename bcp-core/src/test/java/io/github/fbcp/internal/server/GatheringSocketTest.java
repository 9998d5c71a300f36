package io.github.fbcp.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GatheringSocketTest {
  private static final int PACKET = 16_384;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void holdsFullPacketsUntilAShortOneOrARead(boolean endsShort) throws IOException {
    byte[] message = new byte[2 * PACKET + (endsShort ? 8 : 0)];
    new Random(1).nextBytes(message);
    try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new GatheringSocket()) {
      client.connect(listener.getLocalSocketAddress());
      try (Socket server = listener.accept()) {
        OutputStream out = client.getOutputStream();
        out.write(message, 0, PACKET);
        out.write(message, PACKET, PACKET);
        out.flush();
        server.setSoTimeout(20);
        assertThatThrownBy(() -> server.getInputStream().read())
            .isInstanceOf(SocketTimeoutException.class);

        if (endsShort) {
          out.write(message, 2 * PACKET, 8);
        } else {
          server.getOutputStream().write(7);
          assertThat(client.getInputStream().read()).isEqualTo(7);
        }
        server.setSoTimeout(60_000);
        assertThat(server.getInputStream().readNBytes(message.length)).isEqualTo(message);
      }
    }
  }
}
