/**
 * JSON Lines, arrays of objects and objects one after another. The text is cut into blocks of whole
 * rows; plain values are scanned in place, and Jackson reads nested ones and judges faults.
 */
package io.github.fbcp.internal.source.json;
