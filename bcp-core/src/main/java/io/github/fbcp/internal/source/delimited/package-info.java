/**
 * Delimited text. One thread finds the layout and cuts the bytes into blocks of whole rows; all
 * cores then scan those blocks in place.
 */
package io.github.fbcp.internal.source.delimited;
