/** Reads the ledger for people, and removes what loads have left in the schema fbcp. */
package io.github.fbcp.internal.upkeep;
