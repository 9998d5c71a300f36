/** The TDS server: accepts connections, and turns each one's requests into calls on a session. */
package io.github.fbcp.local.tds;
