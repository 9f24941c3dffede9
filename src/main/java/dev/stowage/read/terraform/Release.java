package dev.stowage.read.terraform;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Names;
import dev.stowage.unit.UnitId;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;

/**
 * One instance of a {@code helm_release}.
 *
 * @param change its entry among a plan's changes; empty in a state
 * @param written its block in a plan's configuration; empty in a state
 */
record Release(Origin origin, JsonNode resource, JsonNode change, JsonNode written) {
    String address() {
        return Json.text(resource, "address");
    }

    JsonNode attributes() {
        return resource.path("values");
    }

    String provider() {
        return Json.text(written, "provider_config_key");
    }

    UnitId id() {
        BiFunction<String, String, StowageException> fault =
                (problem, remedy) -> fault("is invalid: " + problem, remedy);
        String namespace = text("namespace");
        return new UnitId(
                Names.requireNamespace(namespace.isEmpty() ? "default" : namespace, fault),
                Names.requireUnitName(text("name"), fault));
    }

    boolean waits() {
        return !Json.text(attributes(), "wait").equals("false") || is("atomic");
    }

    /** Empty if unset. A plan shows an unknown value just as it shows an unset one, so this refuses those. */
    String text(String attribute) {
        if (unknowns(attribute).asBoolean(false)) {
            throw unknown(attribute + " is not known until apply");
        }
        return Json.text(attributes(), attribute);
    }

    boolean is(String attribute) {
        return text(attribute).equals("true");
    }

    /** Has the shape of the attribute, with {@code true} in place of each part that is unknown. */
    JsonNode unknowns(String attribute) {
        return Json.at(change, "after_unknown", attribute);
    }

    boolean isWritten(String attribute) {
        return written.path("expressions").has(attribute);
    }

    StowageException unknown(String what) {
        return new StowageException(
                origin,
                address() + ": " + what,
                "Create what it depends on first, with terraform apply -target, and plan again.");
    }

    /** The problem follows the release's address as the rest of a sentence. */
    StowageException fault(String problem, String remedy) {
        return new StowageException(origin, address() + " " + problem, remedy);
    }
}
