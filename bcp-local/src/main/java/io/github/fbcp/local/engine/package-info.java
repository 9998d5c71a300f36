/** Runs T-SQL for the wire protocol: a database, its sessions, their statements and bulk loads. */
package io.github.fbcp.local.engine;
