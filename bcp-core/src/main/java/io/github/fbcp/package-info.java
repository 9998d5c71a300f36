/**
 * Bulk loading for Microsoft Fabric Warehouse and SQL Server. Start at {@link
 * io.github.fbcp.Warehouse}. This package is the whole public API.
 */
package io.github.fbcp;
