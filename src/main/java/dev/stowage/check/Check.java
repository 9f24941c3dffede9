package dev.stowage.check;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.apply.Event;
import dev.stowage.engine.Engine;
import dev.stowage.engine.Outcome;
import dev.stowage.guard.Guard;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.render.BuiltIn;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Options;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the faults in a repository: rehearses it in a sandbox, and predicts what its present tool will get wrong. */
public final class Check {
    /**
     * What a check found.
     *
     * @param outcome of the rehearsal, with all findings that are not silenced
     */
    public record Verdict(Outcome outcome, List<String> notRehearsed, int silenced) {}

    /** They guard Stowage's own records in a real cluster, and say nothing about a repository. */
    private static final Set<String> OF_RECORDS =
            Set.of("foreign-owner", "other-source", "dropped-values", "mode-changed");

    private final Gaps gaps = new Gaps();
    private final State now;
    private final Tool usual;
    private final Silences silences;

    /** The state's target must be an empty sandbox. {@code stated} deploys the units that no tool's own files define. */
    public Check(State now, @Nullable Tool stated) {
        this.now = now.withoutVersionInName();
        this.usual = requireNonNullElse(stated, now.isCharts() ? Tool.HELM : Tool.STOWAGE);
        this.silences = Silences.near(now.localPaths());
    }

    public Verdict ofInstall() {
        return judge(now, List.of());
    }

    public Verdict ofUpgradeFrom(Optional<State> earlier) {
        if (earlier.isEmpty()) {
            gaps.add("The upgrade: no PATH exists in the earlier state");
            return ofInstall();
        }
        // A unit is named after its file or folder, and the earlier one may be called otherwise.
        boolean renamed = now.arguments().paths().size() == 1
                && !now.name().equals(earlier.get().name());
        return renamed
                ? judge(now.named(now.name()), install(earlier.get().named(now.name())))
                : judge(now, install(earlier.get()));
    }

    /** Its faults are not the change's, which may be what mends them. */
    private List<Rendered> install(State earlier) {
        say("Installing the earlier state");
        Options options = earlier.setup().options();
        Options whole = new Options(
                options.switches(),
                options.crds() == Options.Crds.SKIP ? Options.Crds.INCLUDE : options.crds(),
                List.of(),
                options.allow(),
                options.provides(),
                options.timeout(),
                options.kubeVersion());
        Engine engine = new State(earlier.setup().with(whole), earlier.arguments()).engine();
        Rendering rendering = engine.render(engine.read(earlier.arguments()));
        Rehearsal.of(engine, rendering, new Gaps()).findings().stream()
                .filter(finding -> finding.blocks() && !OF_RECORDS.contains(finding.rule()))
                .forEach(finding -> gaps.add(
                        "The upgrade of what could not be installed from the earlier state",
                        (finding.object() == null ? finding.unit() : finding.object()) + " (" + finding.rule() + ")"));
        return rendering.units();
    }

    private Verdict judge(State state, List<Rendered> earlier) {
        Engine engine = state.engine();
        Rendering rendering = engine.render(engine.read(state.arguments()));
        Repository repository = new Repository(rendering, earlier, usual);
        Options options = state.setup().options();
        List<Finding> predicted = Predictions.of(repository, engine.setup());
        say("Rehearsing");
        Outcome outcome = Rehearsal.of(engine, rendering, gaps);
        List<Finding> met = Guard.overridden(outcome.findings(), rendering, options).stream()
                .filter(finding -> concerns(finding, repository))
                .filter(finding -> predicted.stream().noneMatch(better -> isSameFault(better, finding)))
                .filter(finding -> rendering.units().isEmpty() || !gaps.takes(finding))
                .toList();
        List<Finding> keptMet = met.stream()
                .filter(finding -> !silences.covers(finding))
                .map(Places::atItsField)
                .map(Check::withoutCluster)
                .toList();
        List<Finding> keptPredicted = Guard.overridden(predicted, rendering, options).stream()
                .filter(finding -> !silences.covers(finding))
                .toList();
        Outcome judged = new Outcome(outcome.proposal(), outcome.ran(), outcome.results(), List.of())
                .with(keptMet)
                .with(Predictions.folded(keptPredicted));
        return new Verdict(judged, gaps.lines(), met.size() + predicted.size() - keptMet.size() - keptPredicted.size());
    }

    private static boolean concerns(Finding finding, Repository repository) {
        // With another tool, taking a unit out of the repository is how it is uninstalled.
        boolean uninstalled = finding.rule().equals("unit-removed")
                && repository.earlier().stream()
                        .anyMatch(old ->
                                old.unit().name().equals(finding.unit()) && repository.toolOf(old) != Tool.STOWAGE);
        return !uninstalled && !OF_RECORDS.contains(finding.rule());
    }

    /** The user's cluster may have a CRD that the sandbox lacks. */
    private static Finding withoutCluster(Finding finding) {
        ObjectId object = finding.object();
        return object == null
                        || !finding.rule().equals("unknown-kind")
                        || !finding.remedy().contains("--provides")
                ? finding
                : finding.remedy(
                        BuiltIn.isGroup(object.kind().group())
                                ? "This version of Kubernetes has no such API. Remove the object, or pass the cluster's --kube-version."
                                : "Name its CRD as a further PATH. If the cluster has it already, or an operator defines it, pass --provides "
                                        + object.kind().group() + ".");
    }

    private static boolean isSameFault(Finding one, Finding other) {
        return one.rule().equals(other.rule()) && one.unit().equals(other.unit());
    }

    private void say(String text) {
        now.setup().events().accept(new Event.Message(text));
    }
}
