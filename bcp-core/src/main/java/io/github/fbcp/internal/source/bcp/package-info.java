/**
 * The data files of Microsoft's bcp. One thread finds the fields in the file's own bytes, and all
 * cores then decode them.
 */
package io.github.fbcp.internal.source.bcp;
