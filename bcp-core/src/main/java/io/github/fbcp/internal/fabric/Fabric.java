package io.github.fbcp.internal.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fbcp.ErrorCode;
import io.github.fbcp.internal.failure.Failure;
import io.github.fbcp.internal.failure.Wording;
import io.github.fbcp.internal.server.Address;
import io.github.fbcp.internal.server.Https;
import io.github.fbcp.internal.server.Tokens;
import io.github.fbcp.internal.type.Digests;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** What one sign-in sees of Fabric. Workspaces and items are given by name or by id. */
public final class Fabric {
  private static final String STAGING = "fbcp_staging";
  private static final Pattern STAGING_NAME = Pattern.compile(STAGING + "(_[0-9a-z]{8})?");
  private static final Set<String> NAME_TAKEN =
      Set.of("ItemDisplayNameAlreadyInUse", "ItemDisplayNameNotAvailableYet");

  private final Https https;
  private final Optional<Tokens> tokens;
  private final Map<String, String> workspaceIds = new ConcurrentHashMap<>();
  private volatile boolean called;

  public Fabric(Https https, Optional<Tokens> tokens) {
    this.https = https;
    this.tokens = tokens;
  }

  private FabricApi api() {
    if (tokens.isEmpty()) {
      throw Failure.usage(
              "Fabric's API, which finds workspaces and their items, needs an Entra sign-in")
          .advise("A SQL login or FBCP_ACCESS_TOKEN serves for SQL alone.")
          .use("--auth");
    }
    called = true;
    return new FabricApi(https, tokens.get());
  }

  private List<Item> list(String path, String wish) {
    return api().list(path, wish).stream().map(json -> Item.of(json, wish)).toList();
  }

  public String workspaceId(String workspace) {
    return Item.isId(workspace) ? workspace : workspaceIds.computeIfAbsent(workspace, this::lookUp);
  }

  private String lookUp(String workspace) {
    List<Item> all = list("/workspaces", "list the workspaces");
    return Item.find(all, workspace)
        .orElseThrow(() -> Item.missing(ErrorCode.DATABASE_NOT_FOUND, "workspace", workspace, all))
        .id();
  }

  private String path(String workspace, String collection) {
    return "/workspaces/" + workspaceId(workspace) + "/" + collection;
  }

  private List<Item> items(String workspace, String collection) {
    return list(
        path(workspace, collection), "list the " + collection + " of " + Wording.quote(workspace));
  }

  /** Where the warehouse's SQL endpoint is. */
  public Address warehouse(String workspace, String warehouse) {
    List<Item> all = items(workspace, "warehouses");
    Item found =
        Item.find(all, warehouse).orElseThrow(() -> noWarehouse(workspace, warehouse, all));
    String wish = "describe the warehouse " + Wording.quote(found.name());
    Map<?, ?> described = api().get(path(workspace, "warehouses/" + found.id()), wish);
    String host = Reply.text(Reply.object(described.get("properties")), "connectionString");
    if (host.isEmpty()) {
      throw new Failure(
              ErrorCode.CONNECTION_FAILED,
              "the warehouse " + Wording.quote(found.name()) + " has no SQL host yet")
          .advise("A new one needs a minute or two.");
    }
    return Address.parse(host, found.name());
  }

  private Failure noWarehouse(String workspace, String name, List<Item> warehouses) {
    Failure missing = Item.missing(ErrorCode.DATABASE_NOT_FOUND, "warehouse", name, warehouses);
    boolean endpoint =
        items(workspace, "items").stream()
            .filter(item -> item.type().equals("SQLEndpoint") || item.type().equals("Lakehouse"))
            .anyMatch(item -> Item.find(List.of(item), name).isPresent());
    return endpoint
        ? new Failure(
                ErrorCode.UNSUPPORTED,
                Wording.quote(name)
                    + " is no warehouse: it has a SQL analytics endpoint, which is read-only")
            .advise(missing.advice().replaceFirst("^It sees", "Of warehouses, this sign-in sees"))
        : missing;
  }

  /** The id of an item that OneLake calls {@code name.type}. */
  public String itemId(String workspace, String item) {
    if (Item.isId(item)) {
      return item;
    }
    int dot = item.lastIndexOf('.');
    if (dot < 0) {
      throw Failure.usage("an item in OneLake is named by its id, or as NAME.Lakehouse");
    }
    String name = item.substring(0, dot);
    String type = item.substring(dot + 1);
    List<Item> all =
        type.equalsIgnoreCase("Lakehouse")
            ? items(workspace, "lakehouses")
            : items(workspace, "items").stream()
                .filter(each -> each.type().equalsIgnoreCase(type))
                .toList();
    return Item.find(all, name)
        .orElseThrow(() -> Item.missing(ErrorCode.STORAGE_REFUSED, type, name, all))
        .id();
  }

  /** The id of the lakehouse that all loads of the workspace stage in, if it has one. */
  public Optional<String> stagingLakehouse(String workspace) {
    return items(workspace, "lakehouses").stream()
        .filter(item -> STAGING_NAME.matcher(item.name()).matches())
        .min(Comparator.comparing(Item::name))
        .map(Item::id);
  }

  /** Makes that lakehouse, or uses the one of whoever was quicker. */
  public String makeStagingLakehouse(String workspace) {
    String wish = "make the lakehouse " + STAGING;
    Reply reply = makeLakehouse(workspace, STAGING, wish);
    if (NAME_TAKEN.contains(reply.errorCode())) {
      Optional<String> theirs = stagingLakehouse(workspace);
      if (theirs.isPresent()) {
        return theirs.get();
      }
      // A deleted item's name stays reserved for minutes.
      reply = makeLakehouse(workspace, STAGING + "_" + Digests.random().substring(0, 8), wish);
    }
    if (!reply.body().containsKey("id")) {
      throw reply.refusal(wish).use("--stage to name another place");
    }
    return Item.of(reply.body(), wish).id();
  }

  private Reply makeLakehouse(String workspace, String name, String wish) {
    String json =
        "{\"displayName\":\"%s\",\"description\":\"Files that fbcp stages for COPY INTO.\"}";
    return api().create(path(workspace, "lakehouses"), json.formatted(name), wish);
  }

  /**
   * COPY INTO finds no files for a service principal that has not called the API in the last 30
   * days, so this calls it once for an identity that is no person's.
   *
   * @param token any token of the identity's
   */
  public void introduce(String token) {
    if (!called && !isDelegated(token)) {
      try {
        api().get("/workspaces", "list the workspaces");
      } catch (Failure failure) {
        // An earlier call may still count.
        LoggerFactory.getLogger(Fabric.class).warn("Before COPY INTO: {}", failure.getMessage());
      }
    }
  }

  /** Only a token that acts for a person has scopes among its claims. */
  private static boolean isDelegated(String token) {
    String[] parts = token.split("\\.", -1);
    try {
      return parts.length == 3
          && new String(Base64.getUrlDecoder().decode(parts[1]), UTF_8).contains("\"scp\"");
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
