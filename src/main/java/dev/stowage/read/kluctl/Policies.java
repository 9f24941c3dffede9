package dev.stowage.read.kluctl;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.read.Fields;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns the {@code kluctl.io/} annotations, and the projects' {@code ignoreForDiff} and {@code conflictResolution}, into hints. */
final class Policies {
    private static final String PREFIX = "kluctl.io/";
    private static final List<String> SELECTORS = List.of("group", "kind", "name", "namespace");

    private record Rule(
            JsonNode selector, List<FieldPath> paths, List<Predicate<String>> patterns, List<String> managers) {
        Hints apply(Manifest object, Hints hints) {
            List<String> facts = List.of(
                    object.kind().group(),
                    object.kind().name(),
                    object.name(),
                    object.namespace().isEmpty() ? "default" : object.namespace());
            if (IntStream.range(0, facts.size())
                    .anyMatch(i -> selector.has(SELECTORS.get(i))
                            && !Json.text(selector, SELECTORS.get(i)).equals(facts.get(i)))) {
                return hints;
            }
            Stream<List<String>> pointers = Stream.concat(
                    paths.stream().map(path -> path.pointersIn(object.body())),
                    patterns.stream().map(pattern -> FieldPath.pointersMatching(pattern, object.body())));
            return hints.ignoringFields(pointers.flatMap(List::stream).toList()).ignoringManagers(managers);
        }
    }

    private final Templates templates;
    private final List<Rule> rules = new ArrayList<>();

    Policies(Scope scope, Templates templates) {
        this.templates = templates;
        List<String> keys = List.of("fieldPath", "fieldPathRegex", "group", "kind", "name", "namespace");
        scope.all("ignoreForDiff").forEach(entry -> rules.add(rule(entry.requireKeys(keys))));
        for (Fields entry : scope.all("conflictResolution")) {
            entry.requireKeys(
                    Stream.concat(keys.stream(), Stream.of("manager", "action")).toList());
            if (entry.get("action").text().equals("ignore")) {
                rules.add(rule(entry));
            }
        }
    }

    static boolean isSet(Manifest object, String annotation) {
        return object.annotation(PREFIX + annotation).matches("(?i)1|t|true");
    }

    /** Kluctl's patterns are Go's, and match anywhere in the text. */
    static Predicate<String> regex(String expression, BiFunction<String, String, StowageException> fault) {
        try {
            Pattern pattern = Pattern.compile(expression);
            return text -> pattern.matcher(text).find();
        } catch (PatternSyntaxException e) {
            throw fault.apply("the pattern " + expression + " is invalid: " + e.getDescription(), "");
        }
    }

    Manifest apply(Manifest object) {
        Hints hints = object.hints().withHook(isSet(object, "delete") ? null : Hooks.of(object));
        for (Hints.Flag flag : flags(object)) {
            hints = hints.with(flag);
        }
        hints = annotated(object).apply(object, hints);
        for (Rule rule : rules) {
            hints = rule.apply(object, hints);
        }
        for (String annotation : List.of("ignore-conflicts", "hook-timeout")) {
            if (!object.annotation(PREFIX + annotation).matches("|false")) {
                templates.warn(object.origin(), PREFIX + annotation + " is not supported, and has no effect");
            }
        }
        return object.with(hints);
    }

    private static Set<Hints.Flag> flags(Manifest object) {
        Set<Hints.Flag> flags = EnumSet.noneOf(Hints.Flag.class);
        if (isSet(object, "skip-delete")
                || object.annotation("helm.sh/resource-policy").equals("keep")) {
            flags.addAll(List.of(Hints.Flag.KEEP_ON_PRUNE, Hints.Flag.KEEP_ON_DELETE));
        }
        Map.of("delete", Hints.Flag.DELETE, "wait-readiness", Hints.Flag.WAIT, "is-ready", Hints.Flag.NO_WAIT)
                .forEach((annotation, flag) -> {
                    if (isSet(object, annotation)) {
                        flags.add(flag);
                    }
                });
        if (object.annotation(PREFIX + "hook-wait").matches("(?i)0|f|false")) {
            flags.add(Hints.Flag.NO_WAIT);
        }
        return flags;
    }

    private Rule rule(Fields entry) {
        return rule(
                entry.value(),
                entry.get("fieldPath").texts(),
                entry.get("fieldPathRegex").texts(),
                entry.get("manager").texts(),
                entry::origin);
    }

    private Rule annotated(Manifest object) {
        Function<String, List<String>> values =
                name -> Json.textMap(object.body(), "metadata", "annotations").entrySet().stream()
                        .filter(entry -> entry.getKey().startsWith(PREFIX)
                                && entry.getKey().matches(PREFIX + name + "(-\\d*)?"))
                        .map(Map.Entry::getValue)
                        .toList();
        return rule(
                Json.object(),
                values.apply("ignore-(diff|conflicts)-field"),
                values.apply("ignore-diff-field-regex"),
                values.apply("ignore-conflicts-manager"),
                object::origin);
    }

    private Rule rule(
            JsonNode selector,
            List<String> paths,
            List<String> patterns,
            List<String> managers,
            Supplier<Origin> origin) {
        BiFunction<String, String, StowageException> fault =
                (problem, remedy) -> new StowageException(origin.get(), problem, remedy);
        List<String> names = managers.stream()
                .map(manager -> manager.replaceAll("^\\^|\\$$|\\\\(?=\\.)", ""))
                .toList();
        for (String name : names) {
            if (!name.matches("[\\w./-]+")) {
                throw fault.apply(
                        "the manager pattern " + name + " is not supported", "List each manager by its whole name.");
            }
        }
        return new Rule(
                selector,
                paths.stream().map(path -> FieldPath.parse(path, fault)).toList(),
                patterns.stream().map(pattern -> regex(pattern, fault)).toList(),
                names);
    }
}
