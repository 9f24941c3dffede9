package dev.stowage.check;

import dev.stowage.apply.Result;
import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import dev.stowage.plan.Workloads;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.source.MissingSourceException;
import dev.stowage.unit.Options;
import dev.stowage.unit.Unit;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a rehearsal could not cover, and so must not be taken to have passed. */
final class Gaps {
    static final String CONVERSION = "What needs a conversion webhook";

    private static final int EXAMPLES = 5;

    /** Rejections that come from how the sandbox is set up. */
    private static final Pattern OF_THE_SANDBOX = Pattern.compile(
            "not in the valid range|does not match the current range|not configured on this cluster|not configured for dual-stack"
                    + "|no PriorityClass with name|RuntimeClass \"[^\"]*\" not found|status unknown for quota");

    /** A repository seldom installs the controller that deploys it. */
    private static final Pattern OF_DEPLOYERS = Pattern.compile(
            "(Application|ApplicationSet|AppProject)\\.argoproj\\.io|.*\\.(fluxcd\\.io|fluxcd\\.controlplane\\.io|gitops\\.kluctl\\.io)");

    private final Map<String, Set<String>> examples = new LinkedHashMap<>();
    private final Map<String, Set<String>> unitsByLack = new TreeMap<>();

    void add(String gap, String... some) {
        examples.computeIfAbsent(gap, _ -> new TreeSet<>()).addAll(List.of(some));
    }

    void survey(Rendering rendering, Options options) {
        for (Rendered rendered : rendering.units()) {
            Unit unit = rendered.unit();
            if (unit.is(Unit.Trait.SUSPENDED) && !rendered.items().isEmpty()) {
                add("Suspended units", unit.name());
            }
            if (!options.selects(unit)) {
                continue;
            }
            if (!unit.user().isEmpty()) {
                add("The rights of the accounts that units act as", unit.user());
            }
            if (rendered.revision().get().objects().stream().anyMatch(object -> Workloads.isWorkload(object.kind()))) {
                add("Pods: none runs, so workloads and hooks are validated but not started");
            }
            rendered.items().stream()
                    .filter(item -> item.id().kind().isWebhookConfiguration())
                    .forEach(item -> add(
                            "Admission webhooks, which are not called",
                            item.id().name()));
        }
    }

    void survey(Outcome applied) {
        applied.results().forEach((node, result) -> {
            if (result instanceof Result.Skipped(Node cause) && node.step() instanceof Step.Apply step) {
                add("What waits for " + cause, step.describe());
            }
        });
    }

    /** Whether the finding tells of a limit of the rehearsal, not of a fault. If so, it is listed here. */
    boolean takes(Finding finding) {
        ObjectId object = finding.object();
        String text = finding.message() + finding.evidence();
        if (finding.rule().equals(MissingSourceException.RULE)) {
            unitsByLack.computeIfAbsent(finding.message(), _ -> new TreeSet<>()).add(finding.unit());
        } else if (finding.rule().equals("flux-only")) {
            add("Flux's alerts, receivers and image automation");
        } else if (object == null) {
            return false;
        } else if (finding.rule().equals("missing-namespace")) {
            add("Namespaces that nothing here creates, and that are taken to exist", object.namespace());
        } else if (finding.rule().equals("unknown-kind") && !finding.blocks()) {
            add(
                    "Kinds that a pod, or a unit that was not rendered, may define",
                    object.kind().toString());
        } else if (finding.rule().equals("unknown-kind")
                && OF_DEPLOYERS.matcher(object.kind().toString()).matches()
                && !finding.remedy().startsWith("Did you mean")) {
            add(
                    "Kinds of the deployer itself, whose CRDs are not here",
                    object.kind().toString());
        } else if (object.kind().name().equals("ResourceSet") && finding.rule().equals("unsupported")) {
            add("What the Flux Operator generates from ResourceSets", object.name());
        } else if (finding.rule().equals("no-applications") && finding.severity() == Finding.Severity.NOTE) {
            add("ApplicationSets that select no cluster; name a cluster's Secret as a further PATH", object.name());
        } else if (finding.rule().equals("unverified-source")) {
            add("Signatures", object.toString());
        } else if (text.contains("conversion webhook for")) {
            add(CONVERSION, object.toString());
        } else if (OF_THE_SANDBOX.matcher(text).find()) {
            add("What depends on the cluster's addresses, classes or quotas", object.toString());
        } else {
            return false;
        }
        return true;
    }

    /** Every unit with a missing source is named. */
    List<String> lines() {
        return Stream.concat(
                        unitsByLack.entrySet().stream()
                                .map(lack -> String.join(", ", lack.getValue()) + ": " + lack.getKey()),
                        examples.entrySet().stream()
                                .map(gap ->
                                        gap.getKey() + (gap.getValue().isEmpty() ? "" : ": " + some(gap.getValue()))))
                .toList();
    }

    static String some(Collection<String> all) {
        return all.stream().limit(EXAMPLES).collect(Collectors.joining(", "))
                + (all.size() > EXAMPLES ? " and " + (all.size() - EXAMPLES) + " more" : "");
    }
}
