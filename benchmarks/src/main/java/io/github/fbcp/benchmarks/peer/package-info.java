/** The loaders that a Java programmer would write with the driver alone, each run as a process. */
package io.github.fbcp.benchmarks.peer;
