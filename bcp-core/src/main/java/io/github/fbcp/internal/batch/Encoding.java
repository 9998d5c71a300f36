package io.github.fbcp.internal.batch;

import java.util.List;
import io.github.fbcp.internal.mapping.Mapper;
import io.github.fbcp.internal.source.Part;
import io.github.fbcp.internal.mapping.ValueOptions;

/** Everything that decides which bytes a source's rows become. */
public record Encoding(List<? extends Part> parts, Mapper mapper, ValueOptions values, String loadId) {}
