package io.github.fbcp.local.engine.bind;

import io.github.fbcp.local.engine.store.Encoding;
import io.github.fbcp.local.type.Kind;
import io.github.fbcp.local.type.SqlError;
import io.github.fbcp.local.type.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A value with its type: either DuckDB SQL that computes it, or a constant.
 *
 * @param code the SQL; null for a constant
 * @param value the constant
 */
public record Bound(
    @Nullable String code, @Nullable Object value, SqlType type, boolean nullable, Rank rank) {
  static final Bound NULL = new Bound(null, null, SqlType.INT, true, Rank.UNTYPED);

  /** How firmly a value holds to its type and collation when it meets another; weakest first. */
  public enum Rank {
    /** The keyword NULL. */
    UNTYPED,
    DEFAULT,
    COLUMN,
    EXPLICIT
  }

  /** Some SQL repeats an operand, so nesting could double its length at each level. */
  private static final int MAX_SQL_LENGTH = 128 << 20;

  public Bound {
    if (code != null && code.length() > MAX_SQL_LENGTH) {
      throw SqlError.tooComplex();
    }
  }

  public static Bound constant(@Nullable Object value, SqlType type) {
    return new Bound(null, value, type, value == null, Rank.DEFAULT);
  }

  public static Bound of(String sql, SqlType type, boolean nullable) {
    return new Bound(sql, null, type, nullable, Rank.DEFAULT);
  }

  boolean isConstant() {
    return code == null;
  }

  public String sql() {
    return code == null ? Encoding.literal(value, type) : code;
  }

  /** SQL to compare, sort or group by. */
  public String key() {
    return Encoding.key(sql(), type);
  }

  Bound withSql(String sql) {
    return new Bound(sql, null, type, nullable, rank);
  }

  Bound withType(SqlType newType) {
    return new Bound(code, value, newType, nullable, rank == Rank.UNTYPED ? Rank.DEFAULT : rank);
  }

  Bound withNullable(boolean mayBeNull) {
    return new Bound(code, value, type, mayBeNull, rank);
  }

  Bound withRank(Rank newRank) {
    return new Bound(code, value, type, nullable, newRank);
  }

  Kind kind() {
    return type.kind();
  }
}
