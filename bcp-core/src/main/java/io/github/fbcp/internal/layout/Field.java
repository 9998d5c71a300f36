package io.github.fbcp.internal.layout;

import io.github.fbcp.internal.type.SqlType;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * One field of a data file's rows.
 *
 * @param type of the column that it was exported from, or null if that is not known
 * @param prefix the bytes in front of the value that give its length: 0, 1, 2, 4 or 8
 * @param length the most bytes of a value, or 0 for any number; with neither a prefix nor a
 *     terminator, the bytes of every value
 * @param charset of text, and of the terminator
 * @param collation the name by which a format file gives that charset, or empty
 * @param column the position in the table, from 1; 0 for a field that is read and dropped
 */
public record Field(
    String name,
    @Nullable SqlType type,
    boolean nullable,
    Storage storage,
    int prefix,
    int length,
    Terminator terminator,
    Charset charset,
    String collation,
    int column) {

  /** Whether only its terminator says where it ends. */
  public boolean isDelimited() {
    return prefix == 0 && storage.width() == 0 && !terminator.isEmpty();
  }

  public Field withTerminator(Terminator other) {
    return new Field(
        name, type, nullable, storage, prefix, length, other, charset, collation, column);
  }

  Field declaredAs(String otherName, @Nullable SqlType otherType) {
    return new Field(
        otherName,
        otherType,
        nullable,
        storage,
        prefix,
        length,
        terminator,
        charset,
        collation,
        column);
  }
}
