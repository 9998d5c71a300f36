/** Whole processes of fbcp and its peers, timed on the same rows. */
package io.github.fbcp.benchmarks.race;
