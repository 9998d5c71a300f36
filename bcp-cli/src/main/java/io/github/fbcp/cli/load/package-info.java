/** {@code load} and {@code preview}, with their options in groups that other commands borrow. */
package io.github.fbcp.cli.load;
