/**
 * JSON Lines, arrays of objects and objects one after another. The text is cut into blocks of whole
 * rows; Jackson judges every row but the flat and well-formed ones, which are scanned in place.
 */
package io.github.fbcp.internal.source.json;
