/**
 * Carries TDS messages over a socket: packets, TLS and the certificate. A connection that is lost,
 * or whose packets make no sense, raises {@link java.io.UncheckedIOException}.
 */
package io.github.fbcp.local.tds.transport;
