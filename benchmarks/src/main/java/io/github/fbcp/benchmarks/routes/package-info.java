/** Bulk copy beside COPY INTO, with JMH. */
package io.github.fbcp.benchmarks.routes;
