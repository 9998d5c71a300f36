package io.github.fbcp.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.type.Column;
import io.github.fbcp.internal.type.SqlType;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What bcp's options say of a file. With a list of columns, that settles its layout.
 *
 * @param fieldTerminator as given to {@code -t}, or null for the form's default
 * @param rowTerminator as given to {@code -r}, or null for the form's default
 * @param codePage as given to {@code -C}, or {@link CodePages#DEFAULT}
 */
public record Style(
    Form form, @Nullable String fieldTerminator, @Nullable String rowTerminator, String codePage) {

  private static final Set<String> LEGACY_LARGE_TYPES = Set.of("text", "ntext", "image");

  /** {@code -c}, {@code -w}, {@code -n} and {@code -N}. */
  public enum Form {
    CHARACTER,
    WIDE,
    NATIVE,
    WIDE_NATIVE;

    public boolean isNative() {
      return this == NATIVE || this == WIDE_NATIVE;
    }
  }

  public Style withForm(Form other) {
    return new Style(other, fieldTerminator, rowTerminator, codePage);
  }

  /** The layout in which bcp exports these columns. */
  public FileLayout layout(List<Column> columns) {
    return new FileLayout(
        IntStream.range(0, columns.size())
            .mapToObj(i -> field(columns.get(i), i + 1, i == columns.size() - 1))
            .toList());
  }

  private Field field(Column column, int position, boolean last) {
    Storage storage = storage(column);
    Charset charset = storage == Storage.SQLNCHAR ? UTF_16LE : CodePages.of(codePage, column);
    String given = last ? rowTerminator : fieldTerminator;
    String usual = form.isNative() ? "" : last ? "\\n" : "\\t";
    Terminator terminator = Terminator.ofOption(given == null ? usual : given, charset);
    if (terminator.isEmpty() && !form.isNative()) {
      throw Failure.usage("a character file needs terminators that are not empty")
          .use("a format file for fields of fixed width");
    }
    return new Field(
        column.name(),
        column.hasKnownType() ? column.type() : null,
        column.nullable(),
        storage,
        form.isNative() ? prefix(column, storage) : 0,
        length(column.type(), storage),
        terminator,
        charset,
        storage == Storage.SQLCHAR && CodePages.isRaw(codePage) ? column.collation().name() : "",
        position);
  }

  private Storage storage(Column column) {
    if (!form.isNative()) {
      return form == Form.WIDE ? Storage.SQLNCHAR : Storage.SQLCHAR;
    } else if (!column.hasKnownType()) {
      throw unknownType(column);
    }
    return form == Form.WIDE_NATIVE && column.type().isText()
        ? Storage.SQLNCHAR
        : Storage.of(column);
  }

  private static Failure unknownType(Column column) {
    boolean computed = column.typeName().equals(Script.COMPUTED);
    return new Failure(
            ErrorCode.UNSUPPORTED,
            computed
                ? "the layout does not say which type this computed column has"
                : "the native form of type " + Wording.shorten(column.typeName()) + " is not known")
        .inColumn(column.name())
        .advise(
            computed
                ? "In the script, put its type in place of its formula. Remove it if the file"
                    + " comes from a .bacpac, which leaves such columns out."
                : Script.ALIAS_ADVICE)
        .use("a format file");
  }

  private static int prefix(Column column, Storage storage) {
    SqlType type = column.type();
    if (LEGACY_LARGE_TYPES.contains(column.typeName())) {
      return 4;
    } else if (type.isMax()) {
      return 8;
    } else if (storage.width() == 0) {
      return type.kind() == SqlType.Kind.CHAR && !column.nullable() ? 0 : 2;
    }
    return switch (type.kind()) {
      case BIT, DECIMAL, UNIQUEIDENTIFIER -> 1;
      default -> column.nullable() ? 1 : 0;
    };
  }

  private int length(SqlType type, Storage storage) {
    if (storage.width() > 0 || type.isMax()) {
      return storage.width();
    }
    int units = form.isNative() ? type.size() : printedLength(type);
    return storage == Storage.SQLNCHAR ? 2 * units : units;
  }

  /** The lengths that bcp puts in the format file of a character file. */
  private int printedLength(SqlType type) {
    return switch (type.kind()) {
      case BIT -> 1;
      case TINYINT -> 5;
      case SMALLINT -> 7;
      case INT -> 12;
      case BIGINT -> 19;
      case REAL, FLOAT, MONEY, SMALLMONEY, DATETIME2 -> 30;
      case DECIMAL -> 41;
      case DATE -> 11;
      case TIME -> 19;
      case DATETIME, SMALLDATETIME -> 24;
      case DATETIMEOFFSET, UNIQUEIDENTIFIER -> 37;
      case BINARY, VARBINARY -> 2 * type.size() + 1;
      case CHAR, VARCHAR -> type.size();
      case NCHAR, NVARCHAR -> form == Form.WIDE ? type.size() : 2 * type.size();
    };
  }
}
