package dev.stowage.check;

import dev.stowage.manifest.Manifest;
import dev.stowage.unit.Unit;

/** Words the edits that remedies ask for. */
final class Edits {
    private Edits() {}

    /** Names the object that defines the unit, and where it stands. {@code kind} is what would, if none does yet. */
    static String definitionOf(Unit unit, String kind) {
        Manifest definition = unit.definition();
        return definition == null
                ? "the " + kind + " of " + unit.name()
                : "the " + definition.kind().name() + " " + definition.name() + " at " + definition.origin();
    }

    /** An instruction, followed by indented YAML. */
    static String add(String where, String yaml) {
        return "Add to " + where + ":\n" + yaml.indent(2).stripTrailing();
    }

    static String syncOption(Unit application, String option) {
        return add(
                definitionOf(application, "Application"), "spec:\n  syncPolicy:\n    syncOptions:\n      - " + option);
    }
}
