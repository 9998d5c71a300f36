/** Which source column feeds which target column, and by which rules. */
package io.github.fbcp.internal.mapping;
