package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.sql.Name;
import io.github.fbcp.local.type.Collation;
import io.github.fbcp.local.type.Conversion;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import io.github.fbcp.local.type.Texts;
import io.github.fbcp.local.type.TypeRules;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The functions of text and binary values. */
record TextFunctions(Functions call) {
  Bound bind() {
    return switch (call.name()) {
      case "LEN" -> length();
      case "DATALENGTH" -> dataLength(call.arity(1, 1).get(0));
      case "UPPER" -> mapped(text -> eachCharacter(text, true));
      case "LOWER" -> mapped(text -> eachCharacter(text, false));
      case "LTRIM" -> mapped(TextFunctions::withoutLeadingBlanks);
      case "RTRIM" -> mapped(Texts::withoutTrailingBlanks);
      case "TRIM" -> mapped(text -> withoutLeadingBlanks(Texts.withoutTrailingBlanks(text)));
      case "SUBSTRING" -> substring();
      case "LEFT" ->
          slice(
              call.arity(2, 2).text(0),
              values -> range(values[0], 0, (Long) values[1]),
              call.integer(1));
      case "RIGHT" ->
          slice(
              call.arity(2, 2).text(0),
              values ->
                  range(
                      values[0],
                      ((String) values[0]).length() - (Long) values[1],
                      (Long) values[1]),
              call.integer(1));
      case "CONCAT" -> concat();
      case "REPLACE" -> replace();
      case "REPLICATE" -> replicate();
      case "CHARINDEX" -> {
        int flags = patternFlags(texts(2, 2));
        yield call.strict(
            SqlType.INT,
            values -> {
              Matcher found =
                  Pattern.compile((String) values[0], flags).matcher((String) values[1]);
              return !values[0].equals("") && found.find() ? found.start() + 1L : 0L;
            },
            call.text(0),
            call.text(1));
      }
      case "CHAR", "NCHAR" -> character(call.name().equals("CHAR") ? Kind.VARCHAR : Kind.NVARCHAR);
      case "UNICODE" ->
          call.strict(
              SqlType.INT,
              values -> values[0].equals("") ? null : Long.valueOf(((String) values[0]).charAt(0)),
              texts(1, 1).get(0));
      case "QUOTENAME" ->
          call.strict(
              SqlType.text(Kind.NVARCHAR, 258, collation()),
              values -> Name.quoted((String) values[0]),
              texts(1, 1).get(0));
      default -> new DateFunctions(call).bind();
    };
  }

  private Bound length() {
    Bound value = call.arity(1, 1).get(0);
    if (value.kind().isBinary()) {
      return dataLength(value);
    }
    Bound text = call.text(0);
    // A UTF-8 collation here counts a surrogate pair as one character, unless it is binary.
    Collation collation = text.type().textCollation();
    boolean byCodePoint = collation.isUtf8() && collation != Collation.FABRIC_BINARY;
    return call.strict(
        lengthType(text),
        values -> {
          String trimmed = Texts.withoutTrailingBlanks((String) values[0]);
          return (long)
              (byCodePoint ? trimmed.codePointCount(0, trimmed.length()) : trimmed.length());
        },
        text);
  }

  private Bound dataLength(Bound value) {
    SqlType type = value.type();
    boolean utf8 =
        type.kind().isText() && !type.kind().isUnicode() && type.textCollation().isUtf8();
    if (utf8 || type.kind().isBinary()) {
      return Bound.of(
          (utf8 ? "strlen(" : "octet_length(") + value.sql() + ")", lengthType(value), true);
    }
    return call.strict(
        lengthType(value),
        values ->
            (long)
                (values[0] instanceof String text
                    ? Texts.byteLength(text, type)
                    : TypeRules.maxBytes(type)),
        value);
  }

  private Bound mapped(UnaryOperator<String> function) {
    return slice(texts(1, 1).get(0), values -> function.apply((String) values[0]));
  }

  private Bound substring() {
    Bound value = call.arity(3, 3).get(0).kind().isBinary() ? call.get(0) : call.text(0);
    return slice(
        value,
        values -> range(values[0], (Long) values[1] - 1, (Long) values[2]),
        call.integer(1),
        call.integer(2));
  }

  /** A function whose result is no longer than its first argument. */
  private Bound slice(Bound value, Operations.Strict function, Bound... more) {
    SqlType type = TypeRules.varying(value.kind(), value.type().length(), value.type().collation());
    return fitted(type, Stream.concat(Stream.of(value), Stream.of(more)).toList(), function);
  }

  private Bound concat() {
    List<Bound> texts = texts(2, 254);
    SqlType type = resultType(texts, texts.stream().mapToInt(text -> text.type().length()).sum());
    Conversion fit = new Conversion(type, type, Conversion.Mode.EXPLICIT);
    return call.operations()
        .call(
            type,
            texts,
            values ->
                fit.apply(
                    Arrays.stream(values)
                        .map(value -> Objects.toString(value, ""))
                        .collect(Collectors.joining())));
  }

  private Bound replace() {
    List<Bound> texts = texts(3, 3);
    int flags = patternFlags(texts);
    return fitted(
        resultType(texts, Integer.MAX_VALUE),
        texts,
        values ->
            values[1].equals("")
                ? values[0]
                : Pattern.compile((String) values[1], flags)
                    .matcher((String) values[0])
                    .replaceAll(Matcher.quoteReplacement((String) values[2])));
  }

  private Bound replicate() {
    Bound text = call.arity(2, 2).text(0);
    SqlType type = resultType(List.of(text), Integer.MAX_VALUE);
    return fitted(
        type,
        List.of(text, call.integer(1)),
        values -> {
          String unit = (String) values[0];
          long times = Math.min((Long) values[1], type.isMax() ? Integer.MAX_VALUE : type.length());
          if (times * unit.length() > 64 << 20) {
            throw SqlError.unsupported("REPLICATE beyond 64 million characters");
          }
          return times < 0 ? null : unit.repeat((int) times);
        });
  }

  private Bound character(Kind kind) {
    SqlType type = SqlType.text(kind, 1, collation());
    return fitted(
        type,
        List.of(call.arity(1, 1).integer(0)),
        values -> {
          long code = (Long) values[0];
          if (code < 0 || code > (kind.isUnicode() ? 0xFFFF : 0xFF)) {
            return null;
          }
          return kind.isUnicode()
              ? String.valueOf((char) code)
              : new String(new byte[] {(byte) code}, type.textCollation().charset());
        });
  }

  private Bound fitted(SqlType type, List<Bound> arguments, Operations.Strict function) {
    Conversion fit = new Conversion(type, type, Conversion.Mode.EXPLICIT);
    return call.operations()
        .strict(
            type,
            arguments,
            values -> {
              Object result = function.apply(values);
              return result == null ? null : fit.apply(result);
            });
  }

  private List<Bound> texts(int least, int most) {
    return call.arity(least, most).arguments().stream().map(call.operations()::text).toList();
  }

  private SqlType resultType(List<Bound> texts, int length) {
    return TypeRules.built(call.operations().commonType(texts), length);
  }

  private int patternFlags(List<Bound> texts) {
    return Pattern.LITERAL
        | (call.operations().collation(texts).ignoresCase()
            ? Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE
            : 0);
  }

  private Collation collation() {
    return call.binder().dialect().collation();
  }

  private static SqlType lengthType(Bound value) {
    return value.type().isMax() ? SqlType.BIGINT : SqlType.INT;
  }

  /** The part of a text or of bytes that lies in a range, which may reach beyond either end. */
  private static Object range(Object value, long start, long count) {
    if (count < 0) {
      throw new SqlError(
          537, "Invalid length parameter passed to the LEFT, RIGHT or SUBSTRING function.");
    }
    int length = value instanceof byte[] bytes ? bytes.length : ((String) value).length();
    int from = (int) Math.max(0, Math.min(length, start));
    int to = (int) Math.max(from, Math.min(length, (double) start + count));
    return value instanceof byte[] bytes
        ? Arrays.copyOfRange(bytes, from, to)
        : ((String) value).substring(from, to);
  }

  private static String eachCharacter(String text, boolean upper) {
    int[] mapped =
        text.codePoints()
            .map(c -> upper ? Character.toUpperCase(c) : Character.toLowerCase(c))
            .toArray();
    return new String(mapped, 0, mapped.length);
  }

  private static String withoutLeadingBlanks(String text) {
    return text.substring((int) text.chars().takeWhile(c -> c == ' ').count());
  }
}
