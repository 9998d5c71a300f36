package io.github.fbcp.internal.storage;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.StorageCredential;
import io.github.fbcp.internal.failure.Failure;
import java.util.Optional;

/** Turns storage's error replies into failures. */
final class Refusals {
  private Refusals() {}

  /** Takes what was asked for, such as "read", and storage's own name for the error. */
  static Failure explain(
      String verb, int status, String code, Location place, Optional<CopyCredential> credential) {
    String reply = "HTTP " + status + (code.matches("\\w{1,80}") ? " " + code : "");
    // A new lakehouse answers so for a while.
    boolean notReady =
        status == 400 && verb.equals("write") && place.service() == Location.Service.ONELAKE;
    if (status == 412 || (verb.equals("read") && code.equals("BlobNotFound"))) {
      return new Failure(ErrorCode.SOURCE_CHANGED, "it changed while it was being read");
    } else if (status == 408 || status == 429 || (status >= 500 && status != 501) || notReady) {
      return new Failure(
          ErrorCode.STORAGE_UNAVAILABLE, "storage could not " + verb + " it for now: " + reply);
    }
    Failure refused =
        new Failure(ErrorCode.STORAGE_REFUSED, "storage refused to " + verb + " it: " + reply);
    if (status == 401 || status == 403) {
      return refused.advise(rights(verb, place, credential));
    } else if (status == 404) {
      return refused.advise("Check the container's name. None is ever created.");
    }
    return status / 100 == 3 ? refused.advise("Redirects are not followed.") : refused;
  }

  private static String rights(String verb, Location place, Optional<CopyCredential> credential) {
    StorageCredential kind = credential.map(CopyCredential::kind).orElse(null);
    if (kind == StorageCredential.SAS) {
      return "Check that the SAS token is whole, has not expired and may " + verb + " there.";
    } else if (kind == StorageCredential.KEY) {
      return "Check the account's key.";
    } else if (place.service() == Location.Service.ONELAKE) {
      return "OneLake needs an Entra sign-in (--auth) that is a Contributor of the workspace.";
    }
    String secret =
        "a SAS token in the URL, or a token or key in FBCP_STORAGE_SECRET. That secret goes only to the account of its own URL, or else of --stage.";
    return place.service() == Location.Service.OTHER
        ? "Entra tokens go to Azure's hosts only, so put " + secret
        : "Sign in (--auth) with a Storage Blob Data role on the account, or put " + secret;
  }
}
