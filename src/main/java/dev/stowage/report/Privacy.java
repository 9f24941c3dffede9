package dev.stowage.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Change;
import dev.stowage.plan.Plan;
import dev.stowage.programs.Parallel;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.state.Entry;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Takes secret values out of what is shown, and leaves the names of things readable. */
final class Privacy {
    /** A key this short is an ordinary word, such as "password", even if a Secret holds the same. */
    private static final int LONGEST_WORD = 11;

    private final Redactor redactor;
    private final Set<String> qualified = new HashSet<>();
    private final Set<String> bare = new HashSet<>();
    private final Map<ObjectId, Manifest> secrets = new HashMap<>();

    Privacy(Redactor redactor, List<Finding> findings) {
        this.redactor = redactor;
        findings.stream().map(Finding::object).filter(Objects::nonNull).forEach(this::know);
    }

    void know(Plan plan) {
        plan.units().forEach(unit -> {
            qualified.add(unit.id().toString());
            unit.changes().forEach(change -> know(change.id()));
            Stream.concat(unit.writes().stream().map(Change.Write::manifest), unit.hooks().stream())
                    .filter(object -> object.kind().equals(Kind.SECRET))
                    .forEach(secret -> secrets.put(secret.id(), secret));
        });
    }

    private void know(ObjectId id) {
        qualified.add(id.toString());
        bare.add(id.name());
    }

    /** Planning reads no Secret that stays as it is or is pruned, but its value may stand in an object that changes. */
    void learnStoredSecrets(Plan plan) {
        Parallel.each(plan.rendering().units(), Cluster.WIDTH, this::learnStoredSecrets);
    }

    private void learnStoredSecrets(Rendered unit) {
        if (Stream.concat(
                        unit.items().stream().map(Item::id),
                        unit.past().entries().stream().map(Entry::id))
                .anyMatch(id -> id.kind().equals(Kind.SECRET))) {
            try {
                unit.past().stored().get().stream()
                        .flatMap(revision -> revision.objects().stream())
                        .forEach(object -> redactor.learn(object.body()));
            } catch (StowageException _) {
                // The cluster's failure may be the very thing that is being reported.
            }
        }
        unit.past().helmsDeployed().stream()
                .flatMap(helm -> helm.objects().stream())
                .forEach(object -> redactor.learn(object.body()));
    }

    String prose(String text) {
        return redactor.redact(text, qualified);
    }

    /** A map's key, or the name of a list's item. */
    String key(String text) {
        return text.length() <= LONGEST_WORD || bare.contains(text) ? text : redactor.redact(text);
    }

    JsonNode value(JsonNode value) {
        if (value.isArray()) {
            return Json.array().addAll(value.valueStream().map(this::value).toList());
        }
        if (value.isObject()) {
            ObjectNode copy = Json.object();
            value.forEachEntry((key, field) -> copy.set(key(key), value(field)));
            return copy;
        }
        String clean = redactor.redact(Json.text(value));
        return clean.equals(Json.text(value)) ? value : StringNode.valueOf(clean);
    }

    Report.Problem problem(Finding finding) {
        Manifest secret = secrets.get(finding.object());
        UnaryOperator<String> clean = text -> secret == null ? prose(text) : withoutValuesOf(secret, prose(text));
        Origin origin = finding.origin();
        return new Report.Problem(
                finding.rule(),
                finding.severity().name().toLowerCase(Locale.ROOT),
                finding.unit(),
                Objects.toString(finding.object(), ""),
                origin == null ? "" : origin.file(),
                origin == null ? 0 : origin.line(),
                clean.apply(finding.message()),
                finding.evidence().stream().map(clean).toList(),
                prose(finding.remedy()));
    }

    /** The redactor passes over very short values, which the server may echo when it rejects their Secret. */
    private static String withoutValuesOf(Manifest secret, String text) {
        Stream<String> plain = scalars(secret.body().path("stringData"));
        Stream<String> encoded = scalars(secret.body().path("data")).flatMap(Privacy::withDecoded);
        return Stream.concat(plain, encoded)
                .filter(value -> !value.isBlank() && text.contains(value))
                .reduce(
                        text,
                        (rest, value) ->
                                rest.replaceAll("(?<![\\w/.])" + Pattern.quote(value) + "(?![\\w/])", Redactor.HIDDEN));
    }

    private static Stream<String> scalars(JsonNode tree) {
        return tree.isContainer() ? tree.valueStream().flatMap(Privacy::scalars) : Stream.of(Json.text(tree));
    }

    private static Stream<String> withDecoded(String encoded) {
        try {
            return Stream.of(encoded, new String(Base64.getDecoder().decode(encoded), UTF_8));
        } catch (IllegalArgumentException _) {
            return Stream.of(encoded);
        }
    }
}
