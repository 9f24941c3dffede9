package dev.stowage.read.flux;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.read.ReadContext;
import dev.stowage.read.Values;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.read.gitops.Definition;
import dev.stowage.unit.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** A HelmRelease's values: {@code valuesFrom} in order, then {@code values}, then the entries with a {@code targetPath}. */
record ReleaseValues(Definition definition, ReadContext context, References references) {

    Values read() {
        ObjectNode merged = Json.object();
        Map<String, Setting> settings = new LinkedHashMap<>();
        for (Fields from : definition.spec().get("valuesFrom").items()) {
            ObjectId id = References.data(from.value(), definition.namespace());
            String key = from.get("valuesKey").textOr("values.yaml");
            Optional<Manifest> holder = references.find(id);
            String text = holder.map(Catalog::data).orElse(Map.of()).get(key);
            String path = from.get("targetPath").text();
            boolean secret = id.kind().equals(Kind.SECRET);
            if (text == null) {
                if (!from.get("optional").flag(false)) {
                    throw holder.isEmpty()
                            ? references.absent(id, from)
                            : from.fault(id + " has no key " + key, "Name its key as valuesKey.");
                }
            } else if (path.isEmpty()) {
                merged = Json.merge(merged, parse(text, secret, key + " of " + id, from));
            } else {
                settings.put(path, setting(path, text, from.get("literal").flag(false), secret));
            }
        }
        Fields inline = definition.spec().get("values");
        var _ = inline.entries();
        return new Values(Json.merge(merged, inline.value()), List.copyOf(settings.values()));
    }

    private ObjectNode parse(String text, boolean secret, String name, Fields from) {
        try {
            ObjectNode values = Yaml.map(text, new Origin(name, 1));
            if (secret) {
                context.redactor().hideAll(values);
            }
            return values;
        } catch (StowageException e) {
            throw from.fault(
                    name + " is not a YAML map"
                            + (secret ? "" : ": " + e.toFinding().message()),
                    "To set one value from it, add a targetPath.");
        }
    }

    /** Flux reads the text as Helm reads {@code --set}. Only what Helm would give a type is passed to it that way. */
    private Setting setting(String path, String text, boolean literal, boolean secret) {
        boolean quoted = text.matches("(?s)'.*'|\".*\"");
        String bare = quoted && !literal ? text.replaceAll("\\A['\"]+|['\"]+\\z", "") : text;
        if (!literal && !quoted && text.matches("(?is)true|false|null|0|-?[1-9]\\d*|\\{.*}")) {
            return new Setting(Setting.Flag.TYPED, path + "=" + text);
        }
        String value = literal ? bare : bare.replaceAll("(?s)\\\\(.)", "$1");
        if (secret) {
            context.redactor().hide(value);
        }
        return new Setting(Setting.Flag.VERBATIM, path + "=" + value);
    }
}
