/** The fourth stage: how a batch gets to the server. */
package io.github.fbcp.internal.route;
