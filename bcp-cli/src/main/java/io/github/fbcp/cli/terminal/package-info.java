/** What a command has of the world outside it, and how its results and errors are printed there. */
package io.github.fbcp.cli.terminal;
