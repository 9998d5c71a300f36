/** What loads and writers report of their work, and its form in Micrometer. */
package io.github.fbcp.internal.meter;
