package dev.stowage.check;

import dev.stowage.apply.Result;
import dev.stowage.cluster.ApiException;
import dev.stowage.cluster.Backoff;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Request;
import dev.stowage.cluster.Resource;
import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Document;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.order.Step;
import dev.stowage.plan.Plan;
import dev.stowage.programs.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A policy comes into force a moment after it is applied, so the objects that came with it are put to it afterwards. */
final class AdmissionPolicies {
    private static final String GROUP = "admissionregistration.k8s.io";
    private static final Resource POLICIES =
            new Resource(new Kind(GROUP, "ValidatingAdmissionPolicy"), "v1", "validatingadmissionpolicies", false);
    private static final Resource BINDINGS = new Resource(
            new Kind(GROUP, "ValidatingAdmissionPolicyBinding"), "v1", "validatingadmissionpolicybindings", false);

    private static final String CANARY = """
            metadata: {name: %1$s}
            spec:
              matchConstraints:
                resourceRules:
                  - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps], resourceNames: [%1$s]}
              validations: [{expression: "false"}]
            ---
            metadata: {name: %1$s}
            spec: {policyName: %1$s, validationActions: [Deny]}
            ---
            metadata: {name: %1$s}
            """;

    private AdmissionPolicies() {}

    /** Gives each denial as the failure of a write. */
    static Stream<Finding> judge(Outcome applied, Cluster sandbox) {
        Plan plan = applied.plan();
        if (plan.writes()
                        .noneMatch(write -> write.id()
                                .kind()
                                .name()
                                .startsWith(POLICIES.kind().name()))
                || plan.apis().find(POLICIES.kind(), POLICIES.version()).isEmpty()) {
            return Stream.empty();
        }
        Set<String> watched = sandbox.list(Request.get(POLICIES.collection(""))).stream()
                .flatMap(policy -> Json.items(policy, "spec", "matchConstraints", "resourceRules").stream())
                .flatMap(rule -> Json.texts(rule, "resources").stream())
                .map(resource -> resource.replaceFirst("/.*", ""))
                .collect(Collectors.toSet());
        awaitInForce(sandbox);
        // CRDs always precede the policies of their run, and cost the server the most.
        List<Step.Apply> written = applied.results().entrySet().stream()
                .filter(ended -> ended.getValue() instanceof Result.Done)
                .flatMap(ended -> ended.getKey().step() instanceof Step.Apply step ? Stream.of(step) : Stream.empty())
                .filter(step -> !step.write().manifest().isCrd())
                .toList();
        return Parallel.map(written, Cluster.WIDTH, step -> {
                    Manifest object = step.write().manifest();
                    return plan.apis()
                            .find(object.kind(), object.version())
                            .filter(resource -> watched.contains("*") || watched.contains(resource.plural()))
                            .flatMap(resource -> denial(
                                    sandbox,
                                    step.write().live() == null
                                            ? Request.create(resource.collection(object.namespace()), object.body())
                                            : Request.apply(
                                                    resource.path(object.id()),
                                                    object.body(),
                                                    step.write().manager())))
                            .map(denial -> denial.toFinding()
                                    .about(object)
                                    .in(step.unit().id().name()));
                })
                .stream()
                .flatMap(Optional::stream);
    }

    /** The server loads policies in order, so all are in force once a last one is. */
    private static void awaitInForce(Cluster sandbox) {
        List<Document> canary =
                Yaml.documents(CANARY.formatted("stowage-" + UUID.randomUUID()), new Origin("canary", 1));
        sandbox.send(Request.create(POLICIES.collection(""), canary.get(0).value()));
        sandbox.send(Request.create(BINDINGS.collection(""), canary.get(1).value()));
        Request probe = Request.create(
                Resource.CONFIG_MAPS.collection("default"), canary.get(2).value());
        Backoff backoff = new Backoff(Duration.ofSeconds(30));
        while (denial(sandbox, probe).isEmpty()) {
            if (!backoff.pause()) {
                throw new StowageException("the sandbox did not load its admission policies", "Run the command again.");
            }
        }
    }

    /** Admission is asked before the server notices that an object already exists. */
    private static Optional<ApiException> denial(Cluster sandbox, Request write) {
        try {
            sandbox.send(write.dryRun().metadataOnly().patience(Duration.ZERO));
            return Optional.empty();
        } catch (ApiException e) {
            return Optional.of(e).filter(ApiException::isDenial);
        }
    }
}
