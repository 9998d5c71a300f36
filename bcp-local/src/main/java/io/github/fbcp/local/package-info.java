/**
 * A stand-in for Fabric Warehouse or SQL Server that runs in this process and speaks TDS. Start
 * with {@link io.github.fbcp.local.LocalWarehouse}; the packages below this one are not API.
 */
package io.github.fbcp.local;
