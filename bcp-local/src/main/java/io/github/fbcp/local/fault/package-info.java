/** Faults on cue: their text form, and the count of steps that decides when each strikes. */
package io.github.fbcp.local.fault;
