/**
 * The second stage. One converter for each target column checks a cell and encodes it in one step:
 * the value arrives exactly, or a failure says why it cannot.
 */
package io.github.fbcp.internal.convert;
