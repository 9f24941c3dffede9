package dev.stowage.report;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All that a command has to show, with secret values already taken out. Every format is made from this, and the JSON
 * format is this. docs/plan.md describes each field.
 */
public record Report(
        int formatVersion,
        String command,
        String project,
        Status status,
        String summary,
        String digest,
        Map<Action, Integer> counts,
        List<Unit> units,
        List<Problem> findings,
        List<String> notRehearsed,
        List<Edge> order) {
    public static final int FORMAT_VERSION = 1;

    public enum Status {
        UNCHANGED,
        PENDING,
        APPLIED,
        PASSED,
        REFUSED,
        FAILED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Action {
        CREATE("+", "created"),
        UPDATE("~", "updated"),
        RECREATE("!", "recreated"),
        ADOPT("=", "adopted"),
        DELETE("-", "deleted"),
        KEEP("?", "kept");

        final String sign;
        final String done;

        Action(String sign, String done) {
            this.sign = sign;
            this.done = done;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Unit(
            String id,
            String name,
            String namespace,
            String operation,
            int revision,
            String chart,
            Status status,
            Map<Action, Integer> counts,
            int unchanged,
            List<Change> changes,
            List<Hook> hooks,
            List<Step> steps,
            String notes) {}

    public record Change(
            Action action,
            String object,
            String apiVersion,
            String file,
            int line,
            List<String> summary,
            List<String> migration,
            List<Field> fields) {}

    /** A side is null where the field is absent. {@code lines} stands in for both sides of a long value. */
    public record Field(
            String path,
            String change,
            @Nullable JsonNode before,
            @Nullable JsonNode after,
            List<String> lines,
            boolean hidden,
            boolean random) {}

    public record Hook(String event, String object) {}

    /** A step that failed, was skipped or was only assumed. */
    public record Step(String step, String result, String cause) {}

    public record Problem(
            String rule,
            String severity,
            String unit,
            String object,
            String file,
            int line,
            String message,
            List<String> evidence,
            String remedy) {
        public boolean blocks() {
            return severity.equals("error") || severity.equals("refusal");
        }

        public String place() {
            return line > 0 ? file + ":" + line : file;
        }
    }

    /** Part of the unit {@code then} waits for part of the unit {@code first}. */
    public record Edge(String first, String then, List<Reason> reasons) {}

    /** One example of the {@code count} steps that wait for this reason. */
    public record Reason(String because, String step, String waitsFor, int count) {}

    /** The same with only the findings that stop a run. */
    public List<Problem> blocking() {
        return findings.stream().filter(Problem::blocks).toList();
    }
}
