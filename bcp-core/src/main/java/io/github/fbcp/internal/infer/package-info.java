/** Types for new columns, from what a source declares and what its values show. */
package io.github.fbcp.internal.infer;
