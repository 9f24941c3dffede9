package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Web;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The charts or artifacts under one name in an OCI registry. */
final class OciRepository {
    private static final String CHART = "application/vnd.cncf.helm.chart.content.v1.tar+gzip";
    private static final String OLD_CHART = "application/tar+gzip";
    private static final String SHA256 = "sha256:";
    private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next");
    private static final int MOST_PAGES = 1000;

    private final Fetcher fetcher;
    private final Location location;
    private final Lazy<Registry> registry;

    OciRepository(Fetcher fetcher, Location location) {
        if (!location.path().matches("[\\w.-]+(/[\\w.-]+)*") || location.path().contains("..")) {
            throw new StowageException(location + " names no repository of a registry", "Write it as oci://HOST/NAME.");
        }
        this.fetcher = fetcher;
        this.location = location;
        registry = new Lazy<>(() -> new Registry(fetcher, location));
    }

    /** Its digest is the manifest's, which costs one HEAD request. */
    ChartFiles chart(String version) {
        Lazy<String> digest = new Lazy<>(() -> resolve(version.isEmpty() ? new Ref.Range("") : new Ref.Named(version)));
        Origin origin = new Origin(location + (version.isEmpty() ? "" : ":" + version), 0);
        return new PackedChart(
                fetcher.workspace(), origin, digest, () -> blob(layer(digest.get(), List.of(CHART, OLD_CHART))));
    }

    /** Unpacks the first layer of a media type, or the very first if that is empty, as Flux does. */
    Checkout artifact(Ref ref, String mediaType) {
        String digest = resolve(ref);
        return new Checkout(
                fetcher.folder(location, digest + " " + mediaType, folder -> {
                    JsonNode layer = layer(digest, mediaType.isEmpty() ? List.of() : List.of(mediaType));
                    new Archive(new Origin(location + "@" + digest, 0), folder, new Archive.Budget())
                            .unpack(blob(layer), Json.text(layer, "mediaType").equals(CHART));
                    WorkingTree.mark(folder, location, digest);
                }),
                digest);
    }

    private String resolve(Ref ref) {
        Optional<String> digest = switch (ref) {
            case Ref.Default _ -> tagged("latest");
            case Ref.Exact(String id) -> Optional.of(id).filter(DIGEST.asMatchPredicate());
            case Ref.Tag _, Ref.Branch _ -> tagged(ref.text());
            case Ref.Range(String range) -> highest(range);
            case Ref.Named(String name) ->
                Optional.of(name.replaceFirst(".*@", ""))
                        .filter(DIGEST.asMatchPredicate())
                        .or(() -> tagged(name))
                        .or(() -> highest(name));
        };
        return digest.orElseThrow(() -> new StowageException(
                location + " has no "
                        + (ref instanceof Ref.Default
                                ? "tag latest"
                                : ref.text().isEmpty() ? "release" : "version " + ref.text()),
                Versions.offer(tags())));
    }

    private Optional<String> highest(String range) {
        return Versions.best(tags(), range).flatMap(this::tagged);
    }

    /** A tag cannot hold the plus of a version, so Helm writes an underscore. */
    private Optional<String> tagged(String version) {
        String tag = version.replace('+', '_');
        if (!tag.matches("\\w[\\w.-]{0,127}")) {
            return Optional.empty();
        }
        return Optional.of(fetcher.answer(location, "tag " + tag, _ -> digestOf(tag)))
                .filter(digest -> !digest.isEmpty());
    }

    private String digestOf(String tag) {
        Web.Reply head = registry.get().send("HEAD", "manifests/" + tag);
        String digest = head.header("docker-content-digest");
        if (head.status() == 404) {
            return "";
        }
        return head.status() == 200 && DIGEST.matcher(digest).matches()
                ? digest
                : SHA256 + Digest.sha256(get("manifests/" + tag));
    }

    private List<String> tags() {
        return fetcher.answer(location, "tags", _ -> listTags())
                .replace('_', '+')
                .lines()
                .toList();
    }

    private String listTags() {
        List<String> tags = new ArrayList<>();
        String link = "tags/list";
        for (int page = 0; page < MOST_PAGES; page++) {
            Web.Reply reply = registry.get().send("GET", link);
            tags.addAll(Json.texts(registry.get().json(reply, location.toString()), "tags"));
            Matcher next = NEXT_PAGE.matcher(reply.header("link"));
            if (!next.find()) {
                return String.join("\n", tags);
            }
            link = next.group(1).startsWith("?") ? "tags/list" + next.group(1) : next.group(1);
        }
        throw new StowageException(location + " lists more than " + MOST_PAGES + " pages of tags", "Name a version.");
    }

    private JsonNode layer(String digest, List<String> mediaTypes) {
        String what = location + "@" + digest;
        List<JsonNode> layers =
                Json.items(DockerSettings.parse(new String(content("manifests/", digest), UTF_8), what), "layers");
        return layers.stream()
                .filter(layer -> mediaTypes.isEmpty() || mediaTypes.contains(Json.text(layer, "mediaType")))
                .findFirst()
                .orElseThrow(() -> new StowageException(
                        what + " has no layer" + (mediaTypes.isEmpty() ? "" : " of type " + mediaTypes.getFirst()),
                        "Name a chart or an artifact, not a container image."));
    }

    private byte[] blob(JsonNode layer) {
        return content("blobs/", Json.text(layer, "digest"));
    }

    private byte[] content(String kind, String digest) {
        if (!DIGEST.matcher(digest).matches()) {
            throw new StowageException(location + " names content by something other than a SHA-256", "");
        }
        String what = location + "@" + digest;
        return fetcher.content(location, digest, () -> {
            fetcher.requireInReach(location, what);
            return Server.verified(get(kind + digest), digest.substring(SHA256.length()), what);
        });
    }

    private byte[] get(String path) {
        return registry.get().require(registry.get().send("GET", path), location.toString());
    }
}
