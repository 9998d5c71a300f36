package io.github.fbcp.local.tds.codec;

import io.github.fbcp.local.type.Kind;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The types that have two codes on the wire: a fixed one, and a nullable one that is followed by a
 * width. Every other type's code is its {@link Kind#systemTypeId}.
 */
enum Scalar {
  BIT(Kind.BIT, 0x68, 0x32, 1),
  TINYINT(Kind.TINYINT, 0x26, 0x30, 1),
  SMALLINT(Kind.SMALLINT, 0x26, 0x34, 2),
  INT(Kind.INT, 0x26, 0x38, 4),
  BIGINT(Kind.BIGINT, 0x26, 0x7F, 8),
  REAL(Kind.REAL, 0x6D, 0x3B, 4),
  FLOAT(Kind.FLOAT, 0x6D, 0x3E, 8),
  SMALLMONEY(Kind.SMALLMONEY, 0x6E, 0x7A, 4),
  MONEY(Kind.MONEY, 0x6E, 0x3C, 8),
  SMALLDATETIME(Kind.SMALLDATETIME, 0x6F, 0x3A, 4),
  DATETIME(Kind.DATETIME, 0x6F, 0x3D, 8);

  final Kind kind;
  final int nullable;
  final int fixed;
  final int width;

  Scalar(Kind kind, int nullable, int fixed, int width) {
    this.kind = kind;
    this.nullable = nullable;
    this.fixed = fixed;
    this.width = width;
  }

  static Optional<Scalar> find(Predicate<Scalar> wanted) {
    return Arrays.stream(values()).filter(wanted).findFirst();
  }
}
