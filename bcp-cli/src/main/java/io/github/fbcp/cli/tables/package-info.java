/** The steps around a load: {@code schema}, {@code table}, {@code stats} and {@code sql}. */
package io.github.fbcp.cli.tables;
