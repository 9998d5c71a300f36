/**
 * The last stage. A commit is one transaction that changes the target, adds to the ledger and moves
 * the claim on, so that any doubt about it can be settled from another connection.
 */
package io.github.fbcp.internal.commit;
