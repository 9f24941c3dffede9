package dev.stowage.manifest;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something a run has to say about its input or the cluster.
 *
 * @param unit the unit's name, or empty
 * @param message what is wrong, without the object, file or rule, which printers add
 * @param evidence one short line per fact
 * @param remedy the way forward, or empty
 */
public record Finding(
        String rule,
        Severity severity,
        String unit,
        @Nullable ObjectId object,
        @Nullable Origin origin,
        String message,
        List<String> evidence,
        String remedy) {

    /** Most severe first. */
    public enum Severity {
        /** Bad input or a failed step: exit code 1. */
        ERROR,
        /** A rule stops the run before its first write: exit code 3. */
        REFUSAL,
        WARNING,
        NOTE
    }

    public static Finding error(String rule, String message) {
        return of(rule, Severity.ERROR, message);
    }

    public static Finding refusal(String rule, String message) {
        return of(rule, Severity.REFUSAL, message);
    }

    public static Finding warning(String rule, String message) {
        return of(rule, Severity.WARNING, message);
    }

    public static Finding note(String rule, String message) {
        return of(rule, Severity.NOTE, message);
    }

    private static Finding of(String rule, Severity severity, String message) {
        return new Finding(rule, severity, "", null, null, message, List.of(), "");
    }

    public boolean blocks() {
        return severity == Severity.ERROR || severity == Severity.REFUSAL;
    }

    public Finding in(String unitName) {
        return new Finding(rule, severity, unitName, object, origin, message, evidence, remedy);
    }

    public Finding about(Manifest manifest) {
        return about(manifest.id()).at(manifest.origin());
    }

    public Finding about(ObjectId id) {
        return new Finding(rule, severity, unit, id, origin, message, evidence, remedy);
    }

    public Finding at(@Nullable Origin where) {
        return new Finding(rule, severity, unit, object, where, message, evidence, remedy);
    }

    public Finding evidence(List<String> lines) {
        return new Finding(rule, severity, unit, object, origin, message, List.copyOf(lines), remedy);
    }

    public Finding remedy(String wayForward) {
        return new Finding(rule, severity, unit, object, origin, message, evidence, wayForward);
    }

    public Finding as(Severity other) {
        return new Finding(rule, other, unit, object, origin, message, evidence, remedy);
    }
}
