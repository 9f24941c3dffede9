package dev.stowage.read.terraform;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Yaml;
import dev.stowage.unit.Setting;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A release's {@code values}, {@code set}, {@code set_list} and {@code set_sensitive}, as Helm is to be given them. */
final class ReleaseValues {
    private static final Pattern TYPED = Pattern.compile("(?is)true|false|null|0|[-+]?[1-9]\\d{0,17}");
    private static final Pattern BARE_COMMA = Pattern.compile("(?<!\\\\),");

    /**
     * A part of the values that the JSON does not hold.
     *
     * @param key what it sets, in the syntax of {@code --set}; empty if it may set anything
     */
    record Gap(String key, StowageException fault) {}

    private final Release release;
    private final Map<String, Setting> settings = new LinkedHashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private ObjectNode merged = Json.object();

    ReleaseValues(Release release) {
        this.release = release;
        readFiles();
        List.of("set", "set_list", "set_sensitive").forEach(this::readSettings);
        JsonNode attributes = release.attributes();
        if (Json.number(attributes, "set_wo_revision") > 0 || release.isWritten("set_wo")) {
            lacks(
                    "has set_wo, whose values no plan or state holds",
                    "Use set_sensitive, or list the chart in a stowage.yaml.");
        }
        if (!attributes.path("postrender").isEmpty()) {
            lacks("has postrender, a program that Stowage does not run", "Remove it, or give Stowage its output.");
        }
        if (release.is("reuse_values")
                && !release.is("reset_values")
                && !release.change().path("before").isNull()) {
            lacks(
                    "has reuse_values, so the JSON does not hold all its values",
                    "State them all, and remove reuse_values.");
        }
    }

    ObjectNode merged() {
        return merged;
    }

    List<Setting> settings() {
        return List.copyOf(settings.values());
    }

    List<Gap> gaps() {
        return gaps;
    }

    /** Tells the redactor of whatever Terraform marks as sensitive, in each form that it may take in a chart. */
    static void hideSecrets(Release release, Redactor redactor) {
        JsonNode attributes = release.attributes();
        redactor.hideAll(attributes.path("repository_password"));
        for (String attribute : attributes.propertyNames()) {
            JsonNode value = attributes.path(attribute);
            if (value.isString() && isSensitive(release, attribute, 0)) {
                redactor.hideAll(value);
            }
        }
        List<String> files = Json.texts(attributes, "values");
        for (int i = 0; i < files.size(); i++) {
            if (isSensitive(release, "values", i)) {
                try {
                    redactor.hideAll(Yaml.map(files.get(i), release.origin()));
                } catch (StowageException _) {
                    // Reported, without its text, when the release is rendered.
                }
            }
        }
        for (String attribute : List.of("set", "set_list", "set_sensitive")) {
            List<JsonNode> entries = Json.items(attributes, attribute);
            for (int i = 0; i < entries.size(); i++) {
                if (isSensitive(release, attribute, i)) {
                    String text = text(entries.get(i));
                    redactor.hide(text);
                    redactor.hide(unescape(text));
                    BARE_COMMA
                            .splitAsStream(text.replaceAll("^\\{|}$", ""))
                            .map(ReleaseValues::unescape)
                            .forEach(redactor::hide);
                }
            }
        }
    }

    private void readFiles() {
        if (release.unknowns("values").asBoolean(false)) {
            gaps.add(new Gap("", release.unknown("values is not known until apply")));
        }
        List<String> files = Json.texts(release.attributes(), "values");
        for (int i = 0; i < Math.max(files.size(), release.unknowns("values").size()); i++) {
            String label = "values[" + i + "]";
            if (hasMark(release.unknowns("values").path(i))) {
                gaps.add(new Gap("", release.unknown(label + " is not known until apply")));
            } else if (i < files.size()) {
                merged = Json.merge(merged, parse(files.get(i), label, isSensitive(release, "values", i)));
            }
        }
    }

    private void readSettings(String attribute) {
        JsonNode unknowns = release.unknowns(attribute);
        if (unknowns.asBoolean(false)) {
            gaps.add(new Gap("", release.unknown(attribute + " is not known until apply")));
        }
        JsonNode entries = release.attributes().path(attribute);
        for (int i = 0; i < Math.max(entries.size(), unknowns.size()); i++) {
            JsonNode entry = entries.path(i);
            String name = Json.text(entry, "name");
            String label = attribute + (name.isEmpty() ? "[" + i + "]" : " \"" + name + "\"");
            // Helm ranks its flags by kind, but the provider lets the later entry win.
            settings.remove(name);
            if (hasMark(unknowns.path(i))) {
                gaps.add(new Gap(name, release.unknown(label + " is not known until apply")));
                if (!name.isEmpty()) {
                    // Satisfies a chart that requires the value, in a render where its content cannot matter.
                    settings.put(
                            name,
                            new Setting(
                                    Setting.Flag.STRING,
                                    name + (attribute.equals("set_list") ? "={unknown}" : "=unknown")));
                }
            } else if (Json.text(entry, "type").equals("literal")) {
                boolean secret = isSensitive(release, attribute, i);
                merged.set(name, parse("value: " + text(entry), label, secret).path("value"));
            } else {
                settings.put(name, setting(entry, label, isSensitive(release, attribute, i)));
            }
        }
    }

    private Setting setting(JsonNode entry, String label, boolean secret) {
        String name = Json.text(entry, "name");
        String text = text(entry);
        boolean string = Json.text(entry, "type").equals("string");
        List<String> parts = List.of(BARE_COMMA.split(text));
        boolean list = text.startsWith("{");
        if (!list && parts.stream().skip(1).anyMatch(part -> !part.contains("="))) {
            throw release.fault(
                    "has a bare comma in " + label + ", which the provider rejects too",
                    "Write it as \\\\, or move it to values.");
        }
        // Where Helm would take the text as it is anyway, a secret stays off its command line.
        if (secret
                && !list
                && !BARE_COMMA.matcher(text).find()
                && (string || !TYPED.matcher(text).matches())) {
            return new Setting(Setting.Flag.VERBATIM, name + "=" + unescape(text));
        }
        return new Setting(string ? Setting.Flag.STRING : Setting.Flag.TYPED, name + "=" + text);
    }

    private ObjectNode parse(String yaml, String label, boolean secret) {
        try {
            return Yaml.map(yaml, new Origin(label, 1));
        } catch (StowageException e) {
            Finding fault = e.toFinding();
            throw release.fault(
                    "has invalid YAML in " + fault.origin()
                            + (secret ? ", which is sensitive" : ": " + fault.message()),
                    secret ? "" : fault.remedy());
        }
    }

    private void lacks(String problem, String remedy) {
        gaps.add(new Gap("", release.fault(problem, remedy)));
    }

    private static String text(JsonNode entry) {
        return entry.path("value").isArray()
                ? Json.items(entry, "value").stream()
                        .filter(item -> !item.isNull())
                        .map(Json::text)
                        .collect(Collectors.joining(",", "{", "}"))
                : Json.text(entry, "value");
    }

    private static String unescape(String text) {
        return text.replaceAll("(?s)\\\\(.)", "$1");
    }

    private static boolean isSensitive(Release release, String attribute, int index) {
        return attribute.equals("set_sensitive")
                || Stream.of(
                                release.resource().path("sensitive_values"),
                                release.change().path("after_sensitive"))
                        .anyMatch(marks -> marks.asBoolean(false)
                                || marks.path(attribute).asBoolean(false)
                                || hasMark(marks.path(attribute).path(index)));
    }

    private static boolean hasMark(JsonNode marks) {
        return marks.asBoolean(false) || marks.valueStream().anyMatch(ReleaseValues::hasMark);
    }
}
