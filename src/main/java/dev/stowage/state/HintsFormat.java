package dev.stowage.state;

import static dev.stowage.manifest.Json.text;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The stored form of an object's hints. Constants are written as Helm writes its own: {@code pre-install}. */
public final class HintsFormat {
    private HintsFormat() {}

    public static ObjectNode write(Hints hints) {
        ObjectNode json = Json.object();
        if (hints.equals(Hints.NONE)) {
            return json;
        }
        json.put("wave", hints.wave()).set("flags", words(hints.flags()));
        json.set("ignoredFields", Json.array(hints.ignoredFields()));
        json.set("ignoredManagers", Json.array(hints.ignoredManagers()));
        Hook hook = hints.hook();
        if (hook != null) {
            json.putObject("hook")
                    .put("weight", hook.weight())
                    .set("events", words(hook.events()))
                    .set("deletions", words(hook.deletions()));
        }
        Hints.HealthCheck health = hints.health();
        if (health != null) {
            json.putObject("health")
                    .put("current", health.current())
                    .put("inProgress", health.inProgress())
                    .put("failed", health.failed());
        }
        return json;
    }

    static Hints read(JsonNode json) {
        JsonNode hook = json.path("hook");
        JsonNode health = json.path("health");
        return new Hints(
                constants(Hints.Flag.class, json.path("flags")),
                hook.isObject()
                        ? new Hook(
                                constants(Hook.Event.class, hook.path("events")),
                                (int) Json.number(hook, "weight"),
                                constants(Hook.Deletion.class, hook.path("deletions")))
                        : null,
                (int) Json.number(json, "wave"),
                Json.texts(json, "ignoredFields"),
                Json.texts(json, "ignoredManagers"),
                health.isObject()
                        ? new Hints.HealthCheck(
                                text(health, "current"), text(health, "inProgress"), text(health, "failed"))
                        : null);
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static ArrayNode words(Collection<? extends Enum<?>> constants) {
        return Json.array(constants.stream().map(HintsFormat::word).sorted().toList());
    }

    static <E extends Enum<E>> E constant(Class<E> type, String word) {
        return Enum.valueOf(type, word.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    static <E extends Enum<E>> Set<E> constants(Class<E> type, JsonNode words) {
        Set<E> constants = EnumSet.noneOf(type);
        words.forEach(word -> constants.add(constant(type, text(word))));
        return constants;
    }
}
