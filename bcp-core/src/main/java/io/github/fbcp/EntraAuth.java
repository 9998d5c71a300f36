package io.github.fbcp;

/**
 * A way to get Microsoft Entra tokens. Tenant and client come from the {@code AZURE_*} variables.
 */
public enum EntraAuth {
  /** Azure's default chain: the environment, a managed identity, and then developer tools. */
  DEFAULT,
  /** The account that {@code az login} signed in. */
  CLI,
  /** A browser window. */
  INTERACTIVE,
  /** A code to enter on another device, shown on standard error. */
  DEVICE_CODE,
  /** A client's secret or certificate. */
  SERVICE_PRINCIPAL,
  MANAGED_IDENTITY
}
