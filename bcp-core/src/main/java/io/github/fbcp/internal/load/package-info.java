/** Options, checked once into a plan, and the coordinator that runs it. */
package io.github.fbcp.internal.load;
