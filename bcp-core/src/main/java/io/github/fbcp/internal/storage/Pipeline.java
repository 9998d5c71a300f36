package io.github.fbcp.internal.storage;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.AddDatePolicy;
import com.azure.core.http.policy.HttpPipelinePolicy;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import com.azure.core.http.policy.UserAgentPolicy;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.policy.StorageSharedKeyCredentialPolicy;
import io.github.fbcp.StorageCredential;
import io.github.fbcp.internal.failure.Causes;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The way of each request to storage. The SDK's own logs URLs and replies, and answers a challenge
 * with a token for whichever tenant it names.
 */
final class Pipeline {
  private static final HttpHeaderName ERROR_CODE = HttpHeaderName.fromString("x-ms-error-code");

  /** An error reply, without its body, which may repeat a signature or come from a proxy. */
  static final class Refused extends RuntimeException {
    final int status;
    final String code;

    Refused(HttpResponse reply) {
      super("HTTP " + reply.getStatusCode());
      status = reply.getStatusCode();
      code = Objects.toString(reply.getHeaderValue(ERROR_CODE), "");
    }

    /** The SDK wraps what a pipeline throws. */
    static Optional<Refused> behind(Throwable thrown) {
      return Causes.find(thrown, Refused.class);
    }
  }

  private Pipeline() {}

  /** Takes the Entra tokens to send where the credential has no secret, if there are any. */
  static HttpPipeline of(
      HttpClient http,
      Location location,
      Optional<CopyCredential> credential,
      Optional<Supplier<String>> tokens) {
    return new HttpPipelineBuilder()
        .httpClient(http)
        .policies(
            new UserAgentPolicy("fbcp"),
            refusing(),
            new AddDatePolicy(),
            signing(location, credential, tokens))
        .build();
  }

  private static HttpPipelinePolicy refusing() {
    return new HttpPipelineSyncPolicy() {
      @Override
      protected HttpResponse afterReceivedResponse(
          HttpPipelineCallContext context, HttpResponse reply) {
        if (reply.getStatusCode() < 300) {
          return reply;
        }
        try (reply) {
          throw new Refused(reply);
        }
      }
    };
  }

  private static HttpPipelinePolicy signing(
      Location location, Optional<CopyCredential> credential, Optional<Supplier<String>> tokens) {
    String secret = credential.map(CopyCredential::secret).orElse("");
    if (secret.isEmpty()) {
      return policy(
          request ->
              tokens.ifPresent(
                  token ->
                      request.setHeader(HttpHeaderName.AUTHORIZATION, "Bearer " + token.get())));
    } else if (credential.orElseThrow().kind() == StorageCredential.KEY) {
      return new StorageSharedKeyCredentialPolicy(
          new StorageSharedKeyCredential(location.account(), secret));
    }
    return policy(
        request ->
            request.setUrl(
                request.getUrl() + (request.getUrl().getQuery() == null ? "?" : "&") + secret));
  }

  private static HttpPipelinePolicy policy(Consumer<HttpRequest> change) {
    return new HttpPipelineSyncPolicy() {
      @Override
      protected void beforeSendingRequest(HttpPipelineCallContext context) {
        change.accept(context.getHttpRequest());
      }
    };
  }
}
