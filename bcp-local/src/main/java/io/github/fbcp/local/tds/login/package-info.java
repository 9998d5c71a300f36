/** What precedes a session: the PRELOGIN exchange, the login, and the accounts that it checks. */
package io.github.fbcp.local.tds.login;
