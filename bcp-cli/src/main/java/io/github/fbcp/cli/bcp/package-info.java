/** The syntax of Microsoft's bcp, and the lines that scripts expect it to print. */
package io.github.fbcp.cli.bcp;
