/** {@code job}: its YAML file, its schedules and its reports. */
package io.github.fbcp.cli.job;
