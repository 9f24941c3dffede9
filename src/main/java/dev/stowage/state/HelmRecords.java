package dev.stowage.state;

import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Listing;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.unit.UnitId;
import java.io.IOException;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes Helm's own release Secrets. A release is named by its storage namespace and its name. */
public final class HelmRecords {
    private static final int SECRET_BYTES = 1 << 20;
    private static final int NAMES_PER_SELECTOR = 64;

    /** What the labels of one release Secret say. */
    public record Label(UnitId release, int number, String status) {
        public boolean wasDeployed() {
            return status.equals("deployed") || status.equals("superseded");
        }
    }

    private final Cluster cluster;

    public HelmRecords(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The revisions of each release that has any, oldest first. */
    public Map<UnitId, List<Label>> list(Collection<UnitId> releases) {
        String selector = releases.size() > NAMES_PER_SELECTOR
                ? "owner=helm"
                : releases.stream().map(UnitId::name).collect(Collectors.joining(",", "owner=helm,name in (", ")"));
        return new Listing(
                        cluster,
                        Resource.SECRETS,
                        request -> request.with("labelSelector", selector).metadataList())
                .in(releases.stream().map(UnitId::namespace).collect(Collectors.toSet())).stream()
                        .map(secret -> secret.path("metadata"))
                        .map(metadata -> new Label(
                                new UnitId(Json.text(metadata, "namespace"), Json.text(metadata, "labels", "name")),
                                (int) Json.number(metadata, "labels", "version"),
                                Json.text(metadata, "labels", "status")))
                        .sorted(Comparator.comparingInt(Label::number))
                        .collect(Collectors.groupingBy(Label::release));
    }

    public Optional<HelmRecord> read(UnitId release, int number) {
        return cluster.find(Request.get(path(release, number))).map(secret -> {
            try {
                byte[] bytes =
                        Base64.getDecoder().decode(Base64.getDecoder().decode(Json.text(secret, "data", "release")));
                return new HelmRecord(bytes.length > 0 && bytes[0] == '{' ? Json.parse(bytes) : Gzip.unpack(bytes));
            } catch (IOException | JacksonException | IllegalArgumentException _) {
                throw new StowageException(
                        "revision " + number + " of the Helm release " + release + " is damaged",
                        "Delete the Secret " + name(release, number) + ".");
            }
        });
    }

    /** Returns false, and writes nothing, if the release is larger than Helm can store. */
    public boolean write(UnitId release, HelmRecord record) {
        byte[] content = Base64.getEncoder().encode(Gzip.pack(record.json()));
        if (content.length > SECRET_BYTES) {
            return false;
        }
        ObjectNode secret =
                Json.object().put("apiVersion", "v1").put("kind", "Secret").put("type", "helm.sh/release.v1");
        secret.putObject("metadata")
                .put("name", name(release, record.number()))
                .putObject("labels")
                .put("owner", "helm")
                .put("name", release.name())
                .put("status", record.status())
                .put("version", String.valueOf(record.number()))
                .put("modifiedAt", String.valueOf(Instant.now().getEpochSecond()));
        secret.putObject("data").put("release", Base64.getEncoder().encodeToString(content));
        cluster.send(Request.apply(path(release, record.number()), secret, Stamp.HELM_MANAGER)
                .metadataOnly());
        return true;
    }

    /** Once revision {@code current} is deployed: supersedes the one before, and drops the oldest. */
    public void retire(List<Label> earlier, int current) {
        for (Label old : earlier) {
            if (old.number() <= current - Records.HISTORY) {
                delete(old);
            } else if (old.number() < current && old.status().equals("deployed")) {
                read(old.release(), old.number())
                        .ifPresent(record -> write(old.release(), record.withStatus("superseded")));
            }
        }
    }

    public void delete(Label revision) {
        cluster.find(Request.delete(path(revision.release(), revision.number()), ""));
    }

    private static String name(UnitId release, int number) {
        return "sh.helm.release.v1." + release.name() + ".v" + number;
    }

    private static String path(UnitId release, int number) {
        return Resource.SECRETS.path(release.namespace(), name(release, number));
    }
}
