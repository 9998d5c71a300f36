package io.github.fbcp.internal.convert;

import io.github.fbcp.DateOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How values are read for one column, and which losses the user has allowed there.
 *
 * @param truncate whether fractions of a second and times of day may be cut off
 * @param cutText whether text may be cut to the column's length
 * @param pointMayGroup whether {@code 1.234} can be read two ways in this source
 */
public record ValueRules(
    List<String> nullWords,
    boolean round,
    boolean truncate,
    boolean cutText,
    @Nullable DatePattern datePattern,
    Convention<DateOrder> dateOrder,
    Convention<DecimalMark> decimalMark,
    boolean pointMayGroup) {}
