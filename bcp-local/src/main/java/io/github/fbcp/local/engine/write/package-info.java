/** The statements that change tables and their rows, with the checks that a server makes. */
package io.github.fbcp.local.engine.write;
