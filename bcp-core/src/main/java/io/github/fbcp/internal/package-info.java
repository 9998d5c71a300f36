/** Everything below this package is internal, and changes without notice. */
package io.github.fbcp.internal;
