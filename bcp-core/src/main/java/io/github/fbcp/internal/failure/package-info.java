/** The one exception that every stage throws, and the wording that its messages share. */
package io.github.fbcp.internal.failure;
