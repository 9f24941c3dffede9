package dev.stowage.report;

import dev.stowage.engine.Outcome;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Redactor;
import dev.stowage.plan.UnitPlan;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An outcome as plain lines. */
public final class TextReport {
    private TextReport() {}

    public static String of(Outcome outcome, Redactor redactor) {
        StringBuilder text = new StringBuilder();
        for (UnitPlan unit : outcome.plan().units()) {
            if (unit.changesAnything()) {
                text.append(unit.id() + ": " + unit.operation() + ", revision " + unit.revision() + "\n");
                unit.writes()
                        .forEach(write -> text.append(
                                "  " + write.action().name().toLowerCase(Locale.ROOT) + " " + write.id() + "\n"));
                unit.prunes().forEach(prune -> text.append("  delete " + prune.id() + "\n"));
            }
        }
        return redactor.redact(text.toString()) + of(outcome.findings(), redactor);
    }

    public static String of(List<Finding> findings, Redactor redactor) {
        StringBuilder text = new StringBuilder();
        for (Finding finding : findings) {
            text.append(Stream.of(
                            finding.severity().name().toLowerCase(Locale.ROOT) + " " + finding.rule(),
                            finding.origin(),
                            finding.unit(),
                            finding.object(),
                            finding.message())
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(": ", "", "\n")));
            Stream.concat(finding.evidence().stream(), finding.remedy().lines())
                    .forEach(line -> text.append("  " + line + "\n"));
        }
        return redactor.redact(text.toString());
    }
}
