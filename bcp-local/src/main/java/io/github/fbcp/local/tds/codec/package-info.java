/** TDS's encoding of types, values, rows and the tokens of a reply. */
package io.github.fbcp.local.tds.codec;
