/** SQL Server's types, collations and errors, shared by the engine and the wire protocol. */
package io.github.fbcp.local.type;
