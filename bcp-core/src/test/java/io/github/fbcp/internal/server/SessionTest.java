package io.github.fbcp.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class SessionTest {
  @Test
  void anAbortLeavesTheConnectionAloneUntilTheRequestThatItWokeHasEnded() throws Exception {
    List<String> events = new CopyOnWriteArrayList<>();
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket socket = new Socket(silent.getInetAddress(), silent.getLocalPort())) {
      Session session =
          new Session(
              null,
              new Tenure() {
                @Override
                public List<Socket> sockets() {
                  return List.of(socket);
                }

                @Override
                public void drop() {
                  events.add("dropped");
                }
              });
      Thread aborting = new Thread(session::abort);

      session.beginWaiting(0);
      aborting.start();
      assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(IOException.class);
      aborting.join(10);
      events.add("request ended");
      session.endWaiting();
      aborting.join();
    }
    assertThat(events).containsExactly("request ended", "dropped");
  }
}
