/** Times fbcp beside its peers, as whole processes that load one local warehouse. */
package io.github.fbcp.benchmarks;
