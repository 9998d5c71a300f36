/** Finds out what the server at hand really does, by trying it on scratch tables. */
package io.github.fbcp.internal.doctor;
