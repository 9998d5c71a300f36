/**
 * How bcp's data files are laid out, and the files that say so: format files, {@code CREATE TABLE}
 * scripts and the layout file beside an export. Reading and writing data both start from here.
 */
package io.github.fbcp.internal.layout;
