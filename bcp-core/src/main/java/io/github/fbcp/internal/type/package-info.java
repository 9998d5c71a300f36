/** SQL types, names and tables, and how values of those types are written on the wire. */
package io.github.fbcp.internal.type;
