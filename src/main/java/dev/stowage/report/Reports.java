package dev.stowage.report;

import dev.stowage.apply.Result;
import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.order.Node;
import dev.stowage.order.Step;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.report.Report.Action;
import dev.stowage.report.Report.Status;
import dev.stowage.state.Revision;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes the report of a run. The cluster must still be reachable. */
public final class Reports {
    private final Outcome outcome;
    private final Privacy privacy;
    private final boolean preview;
    private final Map<UnitId, List<Report.Step>> steps = new HashMap<>();

    private Reports(Outcome outcome, Redactor redactor, boolean preview) {
        this.outcome = outcome;
        this.preview = preview;
        privacy = new Privacy(redactor, outcome.findings());
        privacy.know(outcome.plan());
        outcome.results().forEach(this::note);
    }

    /** With {@code order}, the report has the edges between units. Only a preview compares fields. */
    public static Report of(String command, Outcome outcome, Redactor redactor, boolean order) {
        return new Reports(outcome, redactor, outcome.plan().options().has(Options.Switch.PREVIEW) && !outcome.ran())
                .report(command, order);
    }

    /** For a command that failed before it had a plan. */
    public static Report of(String command, List<Finding> findings, Redactor redactor) {
        Privacy privacy = new Privacy(redactor, findings);
        Status status = blocked(Outcome.exitCode(findings)).orElse(Status.UNCHANGED);
        List<Report.Problem> problems = findings.stream().map(privacy::problem).toList();
        return new Report(
                Report.FORMAT_VERSION,
                command,
                "",
                status,
                (status == Status.REFUSED ? "Refused: " : "Failed: ") + tally(problems) + ".",
                "",
                counts(Stream.empty()),
                List.of(),
                problems,
                List.of(),
                List.of());
    }

    /** For {@code check}, whose outcome is that of a rehearsal and holds all its findings. */
    public static Report ofCheck(Outcome outcome, List<String> notRehearsed, int silenced, Redactor redactor) {
        Reports reports = new Reports(outcome, redactor, false);
        Report run = reports.report("check", true);
        Status status = blocked(Outcome.exitCode(outcome.findings())).orElse(Status.PASSED);
        int objects = run.units().stream()
                .mapToInt(unit -> unit.changes().size() + unit.unchanged())
                .sum();
        int unrendered = outcome.plan().rendering().failed().size();
        String summary = "Checked %s in %s%s: %s%s."
                .formatted(
                        Words.count(objects, "object"),
                        Words.count(run.units().size(), "unit"),
                        unrendered == 0 ? "" : ", leaving " + unrendered + " that did not render",
                        run.findings().isEmpty() ? "no findings" : tally(run.findings()),
                        silenced == 0 ? "" : "; " + silenced + " silenced");
        return new Report(
                run.formatVersion(),
                run.command(),
                run.project(),
                status,
                summary,
                "",
                run.counts(),
                run.units(),
                run.findings(),
                notRehearsed.stream().map(reports.privacy::prose).toList(),
                run.order());
    }

    private void note(Node node, Result result) {
        if (node.step() instanceof Step.OfUnit step && !(result instanceof Result.Done)) {
            steps.computeIfAbsent(step.unit().id(), _ -> new ArrayList<>())
                    .add(new Report.Step(
                            step.describe(),
                            result.getClass().getSimpleName().toLowerCase(Locale.ROOT),
                            result instanceof Result.Skipped(Node cause) ? cause.toString() : ""));
        }
    }

    private Report report(String command, boolean order) {
        Plan plan = outcome.plan();
        if (preview ? plan.writes().anyMatch(Changes::showsFields) : plan.changesAnything()) {
            privacy.learnStoredSecrets(plan);
        }
        List<Report.Unit> units = preview
                ? Parallel.map(plan.units(), Parallel.CORES, this::unit)
                : plan.units().stream().map(this::unit).toList();
        List<Report.Problem> findings =
                outcome.findings().stream().map(privacy::problem).toList();
        Status status = blocked(outcome.exitCode())
                .orElse(!plan.changesAnything() ? Status.UNCHANGED : outcome.ran() ? Status.APPLIED : Status.PENDING);
        Map<Action, Integer> counts = counts(units.stream().flatMap(unit -> unit.changes().stream()));
        return new Report(
                Report.FORMAT_VERSION,
                command,
                plan.project().name(),
                status,
                summary(status, counts, units, findings),
                preview ? plan.digest() : "",
                counts,
                units,
                findings,
                List.of(),
                order ? UnitOrder.of(outcome.proposal().graph()) : List.of());
    }

    private Report.Unit unit(UnitPlan unit) {
        List<Report.Change> changes = new Changes(privacy, preview).of(unit);
        List<Report.Step> unfinished = steps.getOrDefault(unit.id(), List.of());
        Status status = unfinished.stream().anyMatch(step -> !step.result().equals("assumed"))
                ? Status.FAILED
                : !unit.changesAnything() ? Status.UNCHANGED : outcome.ran() ? Status.APPLIED : Status.PENDING;
        // The revision of a unit that was not rendered would have to be fetched.
        Optional<Revision.Chart> chart = unit.operation().makesRevision()
                ? Optional.ofNullable(unit.rendered().revision().get().chart())
                : Optional.empty();
        return new Report.Unit(
                unit.id().toString(),
                unit.id().name(),
                unit.id().namespace(),
                unit.operation().toString(),
                unit.revision(),
                chart.map(Revision.Chart::nameAndVersion).orElse(""),
                status,
                counts(changes.stream()),
                unit.all(Change.Unchanged.class).size(),
                changes,
                hooks(unit),
                unfinished,
                chart.filter(_ -> status == Status.APPLIED && unit.operation() != UnitPlan.Operation.TAKE_OVER)
                        .map(own -> privacy.prose(own.notes()).strip())
                        .orElse(""));
    }

    private static List<Report.Hook> hooks(UnitPlan unit) {
        return Stream.of(unit.operation().before(), unit.operation().after())
                .flatMap(Optional::stream)
                .flatMap(event -> unit.hooksOf(Optional.of(event)).stream()
                        .map(hook -> new Report.Hook(
                                event.name().toLowerCase(Locale.ROOT).replace('_', '-'),
                                hook.id().toString())))
                .toList();
    }

    private String summary(
            Status status, Map<Action, Integer> counts, List<Report.Unit> units, List<Report.Problem> findings) {
        long changed =
                units.stream().filter(unit -> unit.status() != Status.UNCHANGED).count();
        long failed =
                units.stream().filter(unit -> unit.status() == Status.FAILED).count();
        String objects = Optional.of(Words.counts(counts, outcome.ran()))
                .filter(text -> !text.isEmpty())
                .orElse("no object changes");
        String where = (changed < units.size() ? changed + " of " : "") + Words.count(units.size(), "unit");
        return switch (status) {
            case UNCHANGED, PASSED ->
                "No changes: " + Words.count(units.size(), "unit") + (units.size() == 1 ? " is" : " are")
                        + " up to date.";
            case PENDING -> "Plan: " + objects + " in " + where + ".";
            case APPLIED -> "Done: " + objects + " in " + where + ".";
            case REFUSED -> "Refused: " + tally(findings) + ". Nothing was written.";
            case FAILED ->
                "Failed: " + tally(findings)
                        + (outcome.ran()
                                ? ". " + failed + " of " + Words.count(units.size(), "unit") + " did not finish."
                                : ". Nothing was written.");
        };
    }

    private static Optional<Status> blocked(int exitCode) {
        return exitCode == 0 ? Optional.empty() : Optional.of(exitCode == 1 ? Status.FAILED : Status.REFUSED);
    }

    private static String tally(List<Report.Problem> findings) {
        return findings.stream()
                .map(Report.Problem::severity)
                .distinct()
                .map(severity -> Words.count(
                        findings.stream()
                                .filter(finding -> finding.severity().equals(severity))
                                .count(),
                        severity))
                .collect(Collectors.joining(", "));
    }

    static Map<Action, Integer> counts(Stream<Report.Change> changes) {
        Map<Action, Integer> counts = new EnumMap<>(Action.class);
        Stream.of(Action.values()).forEach(action -> counts.put(action, 0));
        changes.forEach(change -> counts.merge(change.action(), 1, Integer::sum));
        return counts;
    }
}
