/** Connections, sign-in and the catalog. */
package io.github.fbcp.internal.server;
