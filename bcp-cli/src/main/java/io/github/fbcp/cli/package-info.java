/** The fbcp command: options in, the library's results out. */
package io.github.fbcp.cli;
