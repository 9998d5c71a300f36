/** A writer's throughput, and its time from write to commit. */
package io.github.fbcp.benchmarks.service;
