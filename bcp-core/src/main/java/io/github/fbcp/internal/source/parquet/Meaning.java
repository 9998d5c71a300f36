package io.github.fbcp.internal.source.parquet;

import io.github.fbcp.internal.type.SqlType;
import io.github.fbcp.internal.type.SqlType.Kind;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/**
 * What the schema says that a leaf's stored values mean.
 *
 * @param size a decimal's or a time's fraction digits, or an unsigned integer's bits
 */
record Meaning(Form form, @Nullable SqlType sqlType, int size, boolean utc) {
  private static final SqlType TEXT = SqlType.sized(Kind.NVARCHAR, SqlType.UNKNOWN);

  /** How a stored value is read. */
  enum Form {
    BOOLEAN,
    SIGNED,
    UNSIGNED,
    FLOAT,
    DOUBLE,
    DATE,
    TIME,
    TIMESTAMP,
    TEXT,
    BYTES,
    BINARY_DECIMAL,
    FLOAT16,
    INT96,
    UUID,
    INTERVAL
  }

  private Meaning(Form form, @Nullable SqlType sqlType) {
    this(form, sqlType, 0, false);
  }

  /** The library has checked that the annotation suits the physical type. */
  static Meaning of(@Nullable LogicalTypeAnnotation logical, Type physical, int width) {
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return integer(integer.getBitWidth(), integer.isSigned());
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimal(decimal.getPrecision(), decimal.getScale(), physical);
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return new Meaning(Form.DATE, SqlType.of(Kind.DATE));
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      return timed(Form.TIME, Kind.TIME, time.getUnit(), time.isAdjustedToUTC());
    } else if (logical instanceof TimestampLogicalTypeAnnotation timestamp) {
      boolean instant = timestamp.isAdjustedToUTC();
      Kind kind = instant ? Kind.DATETIMEOFFSET : Kind.DATETIME2;
      return timed(Form.TIMESTAMP, kind, timestamp.getUnit(), instant);
    } else if (logical instanceof StringLogicalTypeAnnotation
        || logical instanceof EnumLogicalTypeAnnotation
        || logical instanceof JsonLogicalTypeAnnotation) {
      return new Meaning(Form.TEXT, TEXT);
    } else if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new Meaning(Form.UUID, SqlType.of(Kind.UNIQUEIDENTIFIER));
    } else if (logical instanceof Float16LogicalTypeAnnotation) {
      return new Meaning(Form.FLOAT16, SqlType.of(Kind.REAL));
    } else if (logical instanceof IntervalLogicalTypeAnnotation) {
      return new Meaning(Form.INTERVAL, TEXT);
    } else if (logical instanceof UnknownLogicalTypeAnnotation) {
      return new Meaning(plain(physical, width).form, null);
    }
    return plain(physical, width);
  }

  private static Meaning plain(Type physical, int width) {
    return switch (physical) {
      case BOOLEAN -> new Meaning(Form.BOOLEAN, SqlType.of(Kind.BIT));
      case INT32, INT64 -> integer(width * Byte.SIZE, true);
      case INT96 -> new Meaning(Form.INT96, SqlType.timed(Kind.DATETIME2, 9));
      case FLOAT -> new Meaning(Form.FLOAT, SqlType.of(Kind.REAL));
      case DOUBLE -> new Meaning(Form.DOUBLE, SqlType.of(Kind.FLOAT));
      case BYTE_ARRAY -> new Meaning(Form.BYTES, SqlType.sized(Kind.VARBINARY, SqlType.UNKNOWN));
      case FIXED_LEN_BYTE_ARRAY -> new Meaning(Form.BYTES, SqlType.sized(Kind.BINARY, width));
    };
  }

  private static Meaning integer(int bits, boolean signed) {
    SqlType type =
        switch (bits) {
          case 8 -> SqlType.of(signed ? Kind.SMALLINT : Kind.TINYINT);
          case 16 -> SqlType.of(signed ? Kind.SMALLINT : Kind.INT);
          case 32 -> SqlType.of(signed ? Kind.INT : Kind.BIGINT);
          default -> signed ? SqlType.of(Kind.BIGINT) : SqlType.decimal(20, 0);
        };
    return signed ? new Meaning(Form.SIGNED, type) : new Meaning(Form.UNSIGNED, type, bits, false);
  }

  private static Meaning decimal(int precision, int scale, Type physical) {
    SqlType type =
        precision <= SqlType.MAX_PRECISION
            ? SqlType.decimal(precision, scale)
            : SqlType.decimal(SqlType.UNKNOWN, 0);
    boolean integer = physical == Type.INT32 || physical == Type.INT64;
    return new Meaning(integer ? Form.SIGNED : Form.BINARY_DECIMAL, type, scale, false);
  }

  private static Meaning timed(Form form, Kind kind, TimeUnit unit, boolean utc) {
    int digits =
        switch (unit) {
          case MILLIS -> 3;
          case MICROS -> 6;
          case NANOS -> 9;
        };
    return new Meaning(form, SqlType.timed(kind, digits), digits, utc);
  }
}
