package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.apply.Event;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import dev.stowage.source.Checkout;
import dev.stowage.source.Credential;
import dev.stowage.source.SourcePool;
import dev.stowage.source.Sources;
import dev.stowage.state.Records;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.UnitId;
import java.time.Instant;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** All that one run of a Project can reach: its account, its namespace's Secrets and its checkouts. Nothing of the controller's. */
final class Tenant implements AutoCloseable {
    private static final String REVIEWS = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";

    final Spec spec;
    final Redactor redactor = new Redactor();
    private final Services services;
    private final Programs programs;
    private final SourcePool.Visit visit;
    private final Cluster account;
    private final Set<String> mayBecome = ConcurrentHashMap.newKeySet();
    private final Lazy<Destination> destination = new Lazy<>(this::connect);
    private Sources sources;
    private String root = "";
    private int questions;

    /** What a source's server said before {@code notBefore} is asked again. */
    Tenant(Services services, Spec spec, Instant notBefore) {
        this.services = services;
        this.spec = spec;
        programs = services.programs().forTenant();
        visit = services.sources().visit(notBefore);
        sources = visit.confined(programs, redactor);
        account = services.destinations().local.cluster.as(spec.user());
    }

    Optional<Credential> credential() {
        return spec.sourceSecret().isEmpty()
                ? Optional.empty()
                : Optional.of(Credential.fromSecret(spec.url(), secret(spec.sourceSecret())));
    }

    Checkout fetch(Optional<Credential> credential) {
        sources = credential.map(sources::with).orElse(sources);
        try (var _ = services.fetches().take(spec.namespace())) {
            Checkout checkout =
                    spec.isGit() ? sources.git(spec.url(), spec.ref()) : sources.oci(spec.url(), spec.ref());
            root = checkout.root().toString();
            questions = visit.questions();
            return checkout;
        }
    }

    /** Whether the run went on to follow a branch or a version range besides the Project's own. */
    boolean followedOtherSources() {
        return visit.questions() > questions;
    }

    Destination destination() {
        return destination.get();
    }

    /** A remote cluster is reached as its kubeconfig's user, and itself judges whom that may impersonate. */
    Cluster cluster() {
        return spec.kubeconfigSecret().isEmpty() ? account.confined(this::requireMayBecome) : destination().cluster;
    }

    Engine engine(Consumer<Event> events) {
        Target target = Target.shared(cluster(), destination()::apis);
        return new Engine(new Setup(
                programs,
                sources,
                target,
                spec.options(),
                redactor,
                spec.kluctlTarget(),
                spec.kluctlArguments(),
                events));
    }

    /** The records of those units that are this Project's. */
    List<UnitRecord> records(Collection<UnitId> units) {
        return new Records(cluster())
                .of(units).stream()
                        .map(Records.Stored::record)
                        .filter(record -> record.placement().project().equals(spec.id()))
                        .toList();
    }

    /** With paths as they are in the repository. */
    String withoutCheckout(String text) {
        return root.isEmpty() ? text : text.replace(root + "/", "").replace(root, ".");
    }

    private Destination connect() {
        if (spec.kubeconfigSecret().isEmpty()) {
            services.destinations().release(spec);
            return services.destinations().local;
        }
        Origin origin = new Origin("the Secret " + spec.kubeconfigSecret(), 0);
        String kubeconfig = secret(spec.kubeconfigSecret()).get(spec.kubeconfigKey());
        if (kubeconfig == null) {
            throw new StowageException(origin, "it has no key " + spec.kubeconfigKey(), "Set kubeConfigSecretRef.key.");
        }
        Json.items(Yaml.map(kubeconfig, origin), "users").forEach(user -> redactor.hideAll(user.path("user")));
        return services.destinations().remote(spec, kubeconfig, origin);
    }

    private Map<String, String> secret(String name) {
        ObjectNode secret = account.find(Request.get(Resource.SECRETS.path(spec.namespace(), name)))
                .orElseThrow(() -> new StowageException(
                        "there is no Secret " + name + " in the namespace " + spec.namespace(), "Create it there."));
        Map<String, String> data = Json.textMap(secret, "data");
        data.replaceAll((_, value) -> new String(Base64.getDecoder().decode(value), UTF_8));
        return data;
    }

    /** A unit may name an account, as Flux's do. The controller could become any, so the Project's account must be allowed to. */
    private void requireMayBecome(String user) {
        String[] parts = user.split(":", -1);
        if (mayBecome.contains(user)) {
            return;
        }
        if (parts.length == 4 && user.startsWith("system:serviceaccount:")) {
            ObjectNode review = Json.object();
            Json.ensure(review, "spec", "resourceAttributes")
                    .put("verb", "impersonate")
                    .put("resource", "serviceaccounts")
                    .put("namespace", parts[2])
                    .put("name", parts[3]);
            if (Json.isTrue(account.send(Request.create(REVIEWS, review)), "status", "allowed")) {
                mayBecome.add(user);
                return;
            }
        }
        throw new StowageException(
                "a unit is to be applied as " + user + ", whom " + spec.user() + " may not impersonate",
                "Grant the Project's account the verb impersonate on that ServiceAccount, or name none in the unit.");
    }

    @Override
    public void close() {
        visit.close();
        programs.workspace().close();
    }
}
