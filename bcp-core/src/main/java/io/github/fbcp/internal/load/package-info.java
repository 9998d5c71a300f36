/**
 * One run of a plan: what earlier runs under its id have done, its start, and what it says and
 * tidies at its end.
 */
package io.github.fbcp.internal.load;
