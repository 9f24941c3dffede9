package dev.stowage.schema;

import static dev.stowage.schema.Change.Effect.COSMETIC;
import static dev.stowage.schema.Change.Effect.NARROWING;
import static dev.stowage.schema.Change.Effect.WIDENING;

import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Everything that differs between two CRDs, narrowing changes first. What the server fills in is no difference. */
public record CrdDiff(List<Change> changes) {

    public static CrdDiff between(Crd old, Crd now) {
        List<Change> changes = new ArrayList<>();
        compareNames(old, now, changes);
        compareConversion(old, now, changes);
        for (JsonNode version : old.versions()) {
            String name = Json.text(version, "name");
            now.version(name)
                    .ifPresentOrElse(
                            other -> {
                                compareServing(version, other, changes);
                                changes.addAll(SchemaDiff.between(Schema.of(old, name), Schema.of(now, name), name));
                            },
                            () -> changes.add(change(NARROWING, name, "version removed")));
        }
        now.versions().stream()
                .map(version -> Json.text(version, "name"))
                .filter(name -> old.version(name).isEmpty())
                .forEach(name -> changes.add(change(WIDENING, name, "version added")));
        compareStorage(old, now, changes);
        changes.sort(Comparator.comparing(Change::effect));
        return new CrdDiff(List.copyOf(changes));
    }

    public boolean narrows() {
        return changes.stream().anyMatch(Change::narrows);
    }

    public boolean narrowsSchema(String version) {
        return changes.stream()
                .anyMatch(change -> change.narrows()
                        && change.version().equals(version)
                        && !change.path().isEmpty());
    }

    public CrdDiff only(Change.Effect effect) {
        return new CrdDiff(
                changes.stream().filter(change -> change.effect() == effect).toList());
    }

    /** One line a change. A change made to several versions is given once. */
    public List<String> lines() {
        Map<Change, List<String>> versions = new LinkedHashMap<>();
        for (Change change : changes) {
            versions.computeIfAbsent(
                            new Change(change.effect(), "", change.path(), change.what(), false),
                            _ -> new ArrayList<>())
                    .add(change.version());
        }
        return versions.entrySet().stream()
                .map(entry -> line(entry.getKey(), String.join(",", entry.getValue())))
                .toList();
    }

    private static String line(Change change, String versions) {
        String mark = switch (change.effect()) {
            case NARROWING -> "narrows  ";
            case WIDENING -> "widens   ";
            case COSMETIC -> "cosmetic ";
        };
        String where = (versions + " " + change.path()).strip();
        return mark + (where.isEmpty() ? "" : where + ": ") + change.what();
    }

    private static void compareNames(Crd old, Crd now, List<Change> changes) {
        if (old.namespaced() != now.namespaced()) {
            changes.add(change(NARROWING, "", "scope " + scope(old) + " -> " + scope(now)));
        }
        Map<String, String> before = names(old);
        names(now).forEach((key, name) -> {
            if (!name.equals(before.get(key))) {
                Change.Effect effect = key.equals("kind") ? NARROWING : COSMETIC;
                changes.add(change(effect, "", key + " " + before.get(key) + " -> " + name));
            }
        });
    }

    private static String scope(Crd crd) {
        return crd.namespaced() ? "Namespaced" : "Cluster";
    }

    private static Map<String, String> names(Crd crd) {
        JsonNode given = Json.at(crd.body(), "spec", "names");
        String kind = crd.kind().name();
        Map<String, String> names = new LinkedHashMap<>();
        names.put("kind", kind);
        names.put("listKind", Json.textOr(kind + "List", given, "listKind"));
        names.put("singular", Json.textOr(kind.toLowerCase(Locale.ROOT), given, "singular"));
        names.put("shortNames", Json.texts(given, "shortNames").toString());
        names.put("categories", Json.texts(given, "categories").toString());
        return names;
    }

    private static void compareConversion(Crd old, Crd now, List<Change> changes) {
        if (old.convertsByWebhook() != now.convertsByWebhook()) {
            changes.add(
                    now.convertsByWebhook()
                            ? change(WIDENING, "", "conversion webhook added")
                            : change(NARROWING, "", "conversion webhook removed"));
        } else if (!webhook(old).equals(webhook(now))) {
            changes.add(change(COSMETIC, "", "conversion webhook moved"));
        }
    }

    private static List<String> webhook(Crd crd) {
        JsonNode client = Json.at(crd.body(), "spec", "conversion", "webhook", "clientConfig");
        JsonNode service = client.path("service");
        return List.of(
                Json.text(client, "url"),
                Json.text(service, "namespace"),
                Json.text(service, "name"),
                Json.text(service, "path"),
                Json.textOr("443", service, "port"));
    }

    /** Without a webhook, each write is pruned to the storage version's schema. */
    private static void compareStorage(Crd old, Crd now, List<Change> changes) {
        String before = old.storageVersion();
        String after = now.storageVersion();
        if (!before.equals(after)) {
            boolean keeps =
                    now.convertsByWebhook() || SchemaDiff.keepsAll(Schema.of(now, after), Schema.of(old, before));
            String what = "storage version " + before + " -> " + after;
            changes.add(keeps ? change(WIDENING, "", what) : change(NARROWING, "", what + ", which lacks some fields"));
        }
    }

    private static void compareServing(JsonNode old, JsonNode now, List<Change> changes) {
        String name = Json.text(old, "name");
        boolean served = Json.isTrue(now, "served");
        if (Json.isTrue(old, "served") != served) {
            changes.add(served ? change(WIDENING, name, "now served") : change(NARROWING, name, "no longer served"));
        }
        if (Json.isTrue(old, "deprecated") != Json.isTrue(now, "deprecated")) {
            changes.add(change(COSMETIC, name, Json.isTrue(now, "deprecated") ? "deprecated" : "no longer deprecated"));
        }
        for (String subresource : List.of("status", "scale")) {
            JsonNode before = Json.at(old, "subresources", subresource);
            JsonNode after = Json.at(now, "subresources", subresource);
            if (before.isObject() ? !before.equals(after) : after.isObject()) {
                String what = !before.isObject() ? "added" : after.isObject() ? "changed" : "removed";
                changes.add(
                        change(before.isObject() ? NARROWING : WIDENING, name, subresource + " subresource " + what));
            }
        }
        List<JsonNode> selectable = Json.items(now, "selectableFields");
        if (!selectable.equals(Json.items(old, "selectableFields"))) {
            boolean widens = selectable.containsAll(Json.items(old, "selectableFields"));
            changes.add(change(widens ? WIDENING : NARROWING, name, "selectable fields changed"));
        }
        if (!columns(old).equals(columns(now))) {
            changes.add(change(COSMETIC, name, "printer columns changed"));
        }
    }

    private static List<String> columns(JsonNode version) {
        return Json.items(version, "additionalPrinterColumns").stream()
                .map(column ->
                        Json.text(column, "name") + Json.text(column, "jsonPath") + Json.number(column, "priority"))
                .toList();
    }

    private static Change change(Change.Effect effect, String version, String what) {
        return new Change(effect, version, "", what, false);
    }
}
