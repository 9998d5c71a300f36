package io.github.fbcp.local.sql;

import java.util.List;

/** A type as it was written: a name in lower case, and its arguments, with -1 for max. */
public record TypeName(String name, List<Integer> arguments) {}
