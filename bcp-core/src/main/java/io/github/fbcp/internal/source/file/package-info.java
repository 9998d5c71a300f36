/** Files and streams: finding them, unpacking them, and telling their formats apart. */
package io.github.fbcp.internal.source.file;
