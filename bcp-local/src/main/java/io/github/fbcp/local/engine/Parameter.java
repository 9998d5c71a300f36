package io.github.fbcp.local.engine;

import io.github.fbcp.local.type.SqlType;
import org.jspecify.annotations.Nullable;

/** A parameter of a batch. Its name starts with {@code @}. */
public record Parameter(String name, SqlType type, @Nullable Object value) {}
