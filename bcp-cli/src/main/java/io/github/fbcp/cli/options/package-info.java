/** The options that most commands share, and how any option's value is read. */
package io.github.fbcp.cli.options;
