package io.github.fbcp.local.tds;

import io.github.fbcp.local.engine.Session;
import io.github.fbcp.local.fault.Step;
import io.github.fbcp.local.tds.codec.Reply;
import io.github.fbcp.local.tds.login.Account;
import io.github.fbcp.local.tds.login.LoginRequest;
import io.github.fbcp.local.tds.login.Prelogin;
import io.github.fbcp.local.tds.transport.Channel;
import io.github.fbcp.local.tds.transport.Handshake;
import io.github.fbcp.local.tds.transport.MessageReader;
import io.github.fbcp.local.tds.transport.MessageType;
import io.github.fbcp.local.tds.transport.MessageWriter;
import io.github.fbcp.local.type.SqlError;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One client's stay: TLS, a login, and then a session until either side ends it. */
final class Connection {
  private static final Duration LOGIN_TIMEOUT = Duration.ofSeconds(30);

  private final Service service;
  private final Channel channel;
  private final MessageReader in;
  private final MessageWriter out;
  private final Canceller canceller;
  private final Hindrances hindrances;
  private volatile @Nullable Session openSession;

  Connection(Service service, Channel channel, int sessionId) {
    this.service = service;
    this.channel = channel;
    in = new MessageReader(channel);
    out = new MessageWriter(channel, sessionId);
    canceller = new Canceller(channel);
    hindrances = new Hindrances(service, channel, canceller);
  }

  void serve() {
    try (channel) {
      channel.setTimeout(LOGIN_TIMEOUT);
      if (Prelogin.answer(in, out, service.profile())) {
        Handshake.run(service.certificate().newEngine(), channel, in, out);
        logInAndConverse(in.wholeMessage(MessageType.LOGIN));
      }
    } catch (RuntimeException e) {
      // The client left, or sent what neither TLS nor TDS can answer.
      logEnd(e);
    }
  }

  /** Called now and then by another thread. */
  void cancelIfAsked() {
    canceller.check();
  }

  /** Makes {@link #serve} return soon. Any thread may call this. */
  void abort() {
    channel.close();
    hindrances.abort();
    Session session = openSession;
    if (session != null) {
      session.cancel();
    }
  }

  static void logEnd(Throwable cause) {
    // The logging system is slow to start, so it is left alone unless this is asked for.
    if (Boolean.getBoolean("fbcp.local.debug")) {
      System.getLogger(Connection.class.getName())
          .log(System.Logger.Level.WARNING, "A connection ended.", cause);
    }
  }

  private void logInAndConverse(byte[] message) {
    Reply reply = new Reply(out, service.profile());
    try {
      hindrances.pass(Step.LOGIN);
      LoginRequest login = LoginRequest.parse(message);
      Account account = service.credentials().admit(login, service.database().name());
      converse(login, account, reply);
    } catch (SqlError refusal) {
      reply.error(refusal);
      reply.send();
    } catch (Abort fault) {
      reply.error(fault.error);
      reply.send();
    }
  }

  private void converse(LoginRequest login, Account account, Reply welcome) {
    try (Session session =
        service.database().openSession(account.user(), account.rights(), hindrances)) {
      openSession = session;
      service.logins().incrementAndGet();
      login.accept(service.database(), service.profile(), welcome);
      welcome.send();
      in.setPacketSize(login.packetSize());
      out.setPacketSize(login.packetSize());
      channel.setTimeout(Duration.ZERO);
      new Conversation(service, session, in, out, canceller, hindrances).run();
    } finally {
      openSession = null;
    }
  }
}
