/** A load's options, checked once and against each other before anything is read or sent. */
package io.github.fbcp.internal.plan;
