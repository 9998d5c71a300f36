/**
 * The fbcp command: options in, the library's results out. Here are its entry point and the two
 * commands that run servers. The others are in sub-packages, of which only {@code install} uses
 * this one.
 */
package io.github.fbcp.cli;
