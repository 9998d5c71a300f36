/** A source's first rows and the table that would be made for it, with no server. */
package io.github.fbcp.internal.preview;
