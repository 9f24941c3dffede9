package dev.stowage.read.argocd;

import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.read.ReadContext;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.LiveController;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Argo CD's own configuration, from the input or else the cluster: its labelled Secrets, and {@code argocd-cm}. */
final class Settings {
    static final String SECRET_TYPE = "argocd.argoproj.io/secret-type";
    private static final String USUAL_NAMESPACE = "argocd";

    private final ReadContext context;
    private final Catalog catalog;
    private final Set<String> namespaces = new LinkedHashSet<>(List.of(USUAL_NAMESPACE));
    private final Map<String, List<Manifest>> live = new HashMap<>();
    private final Map<String, List<Manifest>> secrets = new HashMap<>();
    private @Nullable Map<String, String> options;

    Settings(ReadContext context, Catalog catalog) {
        this.context = context;
        this.catalog = catalog;
    }

    static boolean isSetting(Manifest object) {
        return object.kind().equals(Kind.SECRET) && !object.label(SECRET_TYPE).isEmpty();
    }

    /** Adds a namespace in which Argo CD may be installed. */
    void lookIn(String namespace) {
        namespaces.add(namespace);
    }

    /** Forgets its answers, after more has been rendered. */
    void refresh() {
        secrets.clear();
        options = null;
    }

    List<Manifest> secrets(String type) {
        return secrets.computeIfAbsent(type, _ -> {
            Map<ObjectId, Manifest> byId = new TreeMap<>();
            Stream.concat(liveSecrets(), catalog.planned(Kind.SECRET))
                    .filter(secret -> secret.label(SECRET_TYPE).equals(type))
                    .forEach(secret -> byId.put(secret.id(), secret));
            return List.copyOf(byId.values());
        });
    }

    /** Whether Argo CD keeps the keys to other clusters in this one, which makes it Argo CD's own. */
    boolean hasLiveClusters() {
        return liveSecrets().anyMatch(secret -> secret.label(SECRET_TYPE).equals("cluster"));
    }

    Repositories repositories() {
        return new Repositories(context.sources(), secrets("repository"), secrets("repo-creds"));
    }

    /** The entries of {@code argocd-cm}. */
    Map<String, String> options() {
        if (options == null) {
            options = namespaces.stream()
                    .flatMap(namespace ->
                            catalog.findIfAllowed(new ObjectId(Kind.CONFIG_MAP, namespace, "argocd-cm")).stream())
                    .findFirst()
                    .map(Catalog::data)
                    .orElse(Map.of());
        }
        return options;
    }

    /** By default an Application has no health, so a wave of them does not wait for the one before to be ready. */
    boolean assessesApplications() {
        return options().containsKey("resource.customizations.health.argoproj.io_Application")
                || options().getOrDefault("resource.customizations", "").contains("argoproj.io/Application:");
    }

    private Stream<Manifest> liveSecrets() {
        return namespaces.stream().flatMap(namespace -> live.computeIfAbsent(namespace, this::list).stream());
    }

    private List<Manifest> list(String namespace) {
        List<Manifest> found = LiveController.list(context.target(), Kind.SECRET, namespace, SECRET_TYPE).stream()
                .map(Catalog::inCluster)
                .toList();
        for (Manifest secret : found) {
            Map<String, String> data = Catalog.data(secret);
            Stream.of("password", "sshPrivateKey", "tlsClientCertKey", "bearerToken", "config")
                    .forEach(key -> context.redactor().hide(data.getOrDefault(key, "")));
        }
        return found;
    }
}
