package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.SqlType;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks what one line of a format file says, in the ways that both kinds share. */
record FormatItems(long line) {
  Failure malformed(String problem) {
    return Description.malformed(line, problem);
  }

  int number(String what, String text) {
    if (!text.matches("\\d{1,10}") || Long.parseLong(text) > Integer.MAX_VALUE) {
      throw malformed(what + " is " + Wording.quote(text) + ", which is not a number");
    }
    return Integer.parseInt(text);
  }

  int prefix(String text) {
    int prefix = number("the prefix length", text);
    if (!List.of(0, 1, 2, 4, 8).contains(prefix)) {
      throw malformed("the prefix length is " + prefix + ", but it must be 0, 1, 2, 4 or 8");
    }
    return prefix;
  }

  Storage storage(String name) {
    return Storage.named(name)
        .orElseThrow(() -> malformed("fields of type " + Wording.quote(name) + " cannot be read"));
  }

  /** The collation wins over the code page, as it does in bcp. */
  Charset charset(Storage storage, String collation, String codePage) {
    if (storage == Storage.SQLNCHAR) {
      return UTF_16LE;
    } else if (storage != Storage.SQLCHAR || collation.isEmpty() || CodePages.isRaw(collation)) {
      return CodePages.of(codePage);
    }
    return CodePages.ofCollation(collation)
        .orElseThrow(
            () ->
                malformed("the code page of " + Wording.quote(collation) + " is not known")
                    .advise("Remove the collation, and give the code page with -C."));
  }

  /** Text with no prefix spells out values of any type, so its own says nothing. */
  static @Nullable SqlType impliedType(Storage storage, int prefix, int length) {
    return switch (storage) {
      case SQLCHAR, SQLNCHAR, SQLBINARY, SQLUDT -> {
        int units = storage == Storage.SQLNCHAR ? length / 2 : length;
        yield storage.isText() && prefix == 0
            ? null
            : storage.type(units == 0 ? SqlType.MAX : units, 0);
      }
      case SQLDECIMAL, SQLNUMERIC -> storage.type(SqlType.UNKNOWN, 0);
      default -> storage.type(0, Storage.TIME_SCALE);
    };
  }

  Field checked(Field field) {
    int width = field.storage().width();
    if (field.prefix() == 0 && width > 0 && field.length() != width && field.length() != 0) {
      throw malformed(field.storage() + " takes " + width + " bytes, not " + field.length());
    }
    return field;
  }

  FileLayout checked(List<Field> fields) {
    if (fields.stream().noneMatch(field -> field.column() > 0)) {
      throw malformed("no field goes to a column");
    } else if (fields.stream().allMatch(FormatItems::takesNoBytes)) {
      throw malformed("no field has a prefix, a length or a terminator");
    }
    return new FileLayout(fields);
  }

  private static boolean takesNoBytes(Field field) {
    return field.prefix() == 0 && field.length() == 0 && field.terminator().isEmpty();
  }
}
