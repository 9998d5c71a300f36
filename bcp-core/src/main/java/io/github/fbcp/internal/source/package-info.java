/**
 * The first stage. A source is a list of {@link io.github.fbcp.internal.source.Part}s; each cuts
 * itself into splits that are read on all cores, and hands over cells without making objects.
 */
package io.github.fbcp.internal.source;
