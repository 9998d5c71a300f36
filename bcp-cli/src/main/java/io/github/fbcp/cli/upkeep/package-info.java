/** Looking after a warehouse: {@code history}, {@code clean} and {@code doctor}. */
package io.github.fbcp.cli.upkeep;
