/** What the benchmarks share: the server, timed processes and the command line. */
package io.github.fbcp.benchmarks.harness;
