package io.github.fbcp.cli;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.fbcp.cli.terminal.Terminal;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;

/** How a command that ran in this process ended. */
record Outcome(int exit, String out, String err) {

  static Outcome of(Map<String, String> environment, String... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal = Terminals.unattended(environment, out, err);
    return new Outcome(Main.run(terminal, args), out.toString(), err.toString());
  }

  /** Standard output, which must be one JSON value. */
  JsonNode json() throws IOException {
    return new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS).readTree(out);
  }
}
