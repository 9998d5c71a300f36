package io.github.fbcp.internal.infer;

import io.github.fbcp.internal.convert.DecimalMark;
import io.github.fbcp.internal.infer.Profile.Sort;
import io.github.fbcp.internal.mapping.ValueOptions;
import io.github.fbcp.internal.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the type that holds every value of a new column unchanged, with room for the next file's.
 *
 * @param seenAll false if only a sample was read
 */
record TypeChoice(
    String name,
    Profile profile,
    TypeSystem types,
    TableOptions table,
    ValueOptions values,
    boolean seenAll) {
  private static final int[] LENGTHS = {50, 100, 255, 500, 1000, 2000, 4000, 8000};
  private static final SqlType OPEN_DECIMAL = SqlType.decimal(SqlType.MAX_PRECISION, 18);

  SqlType type() {
    SqlType type;
    // Bytes need not be text, so they stay as they are.
    if (table.allVarchar() && !only(Sort.BINARY)) {
      type = null;
    } else if (profile.declared.size() == 1 && !profile.measured) {
      type = types.nearest(profile.declared.iterator().next());
    } else {
      type = fromValues();
    }
    if (table.varcharLength() != SqlType.UNKNOWN && (type == null || type.isText())) {
      return SqlType.sized(types.textKind(), table.varcharLength());
    }
    if (type != null) {
      return type;
    }
    int longest = types.textKind() == SqlType.Kind.NVARCHAR ? profile.units : profile.bytes;
    return roomy(types.textKind(), longest);
  }

  /** Returns null for text. */
  private @Nullable SqlType fromValues() {
    if (only(Sort.BOOLEAN)) {
      return SqlType.of(SqlType.Kind.BIT);
    } else if (only(Sort.NUMBER)) {
      return numberType(values.decimalMark());
    } else if (only(Sort.NUMBER, Sort.FLOAT)) {
      return profile.measured && !profile.withPoint.fitFloat()
          ? null
          : SqlType.of(SqlType.Kind.FLOAT);
    } else if (only(Sort.GUID)) {
      return SqlType.of(SqlType.Kind.UNIQUEIDENTIFIER);
    } else if (only(Sort.BINARY)) {
      return roomy(SqlType.Kind.VARBINARY, profile.bytes);
    }
    boolean patterned = values.patternOfNew(name) != null;
    // With a format that fits no value, the load will say what is wrong with the first.
    SqlType.Kind kind =
        patterned && profile.sorts.isEmpty() ? SqlType.Kind.DATETIME2 : temporalKind();
    boolean tooFine =
        profile.fractionDigits > types.finestScale() && !patterned && !values.mayShortenNew(name);
    if (kind == null || tooFine || !settled(profile.provenOrders, values.dateOrder())) {
      return null;
    }
    return types.nearest(
        SqlType.timed(kind, kind == SqlType.Kind.DATE ? 0 : Math.max(6, profile.fractionDigits)));
  }

  private SqlType.@Nullable Kind temporalKind() {
    if (only(Sort.DATE, Sort.TIMESTAMP)) {
      return only(Sort.DATE) ? SqlType.Kind.DATE : SqlType.Kind.DATETIME2;
    }
    return only(Sort.TIME)
        ? SqlType.Kind.TIME
        : only(Sort.INSTANT) ? SqlType.Kind.DATETIMEOFFSET : null;
  }

  private @Nullable SqlType numberType(@Nullable DecimalMark pinned) {
    if (!settled(profile.provenMarks, pinned)
        || (pinned == null && profile.commas.mayPartLists())) {
      return null;
    }
    boolean comma = pinned == DecimalMark.COMMA || profile.provenMarks.contains(DecimalMark.COMMA);
    Numbers numbers = comma ? profile.withComma : profile.withPoint;
    if (profile.surelyNumbers && comma) {
      numbers.addAll(profile.withPoint);
    }
    if (profile.oddlyGrouped && !numbers.hasFractions()) {
      return null;
    }
    // Of a decimal of no stated size, the values that were not seen may have any scale.
    boolean open = !seenAll && profile.declared.stream().anyMatch(Profile::needsValues);
    return open && numbers.fit(OPEN_DECIMAL)
        ? OPEN_DECIMAL
        : numbers.type(profile.surelyNumbers, seenAll);
  }

  /** Whether the values agree on one convention. Refuses them if they show none and need one. */
  private <T> boolean settled(Set<T> proven, @Nullable T pinned) {
    if (pinned == null && proven.isEmpty() && profile.ambiguity != null) {
      throw profile.ambiguity.use("--all-varchar to keep every value as text");
    }
    return pinned == null ? proven.size() <= 1 : Set.of(pinned).containsAll(proven);
  }

  private boolean only(Sort... allowed) {
    return !profile.sorts.isEmpty() && List.of(allowed).containsAll(profile.sorts);
  }

  private SqlType roomy(SqlType.Kind kind, int longest) {
    int limit = kind == SqlType.Kind.NVARCHAR ? SqlType.MAX_BYTES / 2 : SqlType.MAX_BYTES;
    boolean unseen = !seenAll && longest == 0 && !profile.declared.isEmpty();
    if (longest > limit || unseen) {
      return SqlType.sized(kind, SqlType.MAX);
    }
    int wanted = !seenAll ? limit : longest == 0 ? 255 : Math.min(limit, 2 * longest);
    return SqlType.sized(kind, Arrays.stream(LENGTHS).filter(n -> n >= wanted).min().orElseThrow());
  }
}
