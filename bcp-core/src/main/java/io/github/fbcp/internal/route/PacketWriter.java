package io.github.fbcp.internal.route;

import static java.util.Objects.requireNonNull;

import com.microsoft.sqlserver.jdbc.SQLServerConnection;
import io.github.fbcp.internal.batch.Chunk;
import io.github.fbcp.internal.failure.Failure;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The driver's own packet writer. This is the only class that touches the driver's internals. */
final class PacketWriter {
  private record Members(Field channel, Method getWriter, Method writeBytes) {}

  private static final @Nullable Members MEMBERS = findMembers();

  private final Object writer;
  private final Method writeBytes;

  PacketWriter(SQLServerConnection connection) {
    Members members = requireNonNull(MEMBERS);
    try {
      writer = members.getWriter.invoke(members.channel.get(connection));
    } catch (ReflectiveOperationException e) {
      throw Failure.of(e);
    }
    writeBytes = members.writeBytes;
  }

  /** False where the driver is a module that does not open its package. */
  static boolean isReachable() {
    return MEMBERS != null;
  }

  private static @Nullable Members findMembers() {
    try {
      Field channel = SQLServerConnection.class.getDeclaredField("tdsChannel");
      Method getWriter = channel.getType().getDeclaredMethod("getWriter");
      Method writeBytes =
          getWriter
              .getReturnType()
              .getDeclaredMethod("writeBytes", byte[].class, int.class, int.class);
      boolean open =
          channel.trySetAccessible()
              && getWriter.trySetAccessible()
              && writeBytes.trySetAccessible();
      return open ? new Members(channel, getWriter, writeBytes) : null;
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  void write(Chunk chunk) throws SQLException {
    try {
      writeBytes.invoke(writer, chunk.bytes(), chunk.start(), chunk.size());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
    } catch (IllegalAccessException e) {
      throw new SQLException(e);
    }
  }
}
