package dev.stowage.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Learns a run's secret values, and removes them from any text on its way out. Safe to share between threads. */
public final class Redactor {
    public static final String HIDDEN = "(hidden)";

    /** Shorter values, such as a port or "true", would blank out ordinary words wherever they occur. */
    private static final int SHORTEST = 4;
    /** Below this length a value is hidden only where it stands as a word of its own. */
    private static final int DISTINCTIVE = 8;

    private static final Pattern NAME = Pattern.compile("\\w([\\w.:/-]*\\w)?");

    /** Indexed by their first characters, so that the cost of a text does not grow with the number of secrets. */
    private final Map<String, Set<String>> byPrefix = new ConcurrentHashMap<>();

    /** Hides the value as it is, base64-encoded, JSON-escaped, and line by line. */
    public void hide(String value) {
        String escaped = StringNode.valueOf(value).toString();
        add(value.strip());
        add(escaped.substring(1, escaped.length() - 1));
        if (value.length() >= SHORTEST) {
            add(Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        }
        value.lines()
                .map(String::strip)
                .filter(line -> line.length() >= 2 * DISTINCTIVE)
                .forEach(this::add);
    }

    /** Hides every string and number in the tree. */
    public void hideAll(JsonNode tree) {
        if (tree.isContainer()) {
            tree.forEach(this::hideAll);
        } else if (tree.isString() || tree.isNumber()) {
            hide(tree.asString());
        }
    }

    /** Hides the values of a document that its SOPS-encrypted form does not show. */
    public void hideDecrypted(JsonNode encrypted, JsonNode plain) {
        if (Json.text(encrypted).startsWith("ENC[")) {
            hideAll(plain);
        }
        plain.forEachEntry((key, value) -> hideDecrypted(encrypted.path(key), value));
        for (int i = 0; plain.isArray() && i < plain.size(); i++) {
            hideDecrypted(encrypted.path(i), plain.get(i));
        }
    }

    /** Hides the values of this object, if it is a Secret. */
    public void learn(JsonNode object) {
        if (Json.text(object, "kind").equals("Secret")) {
            JsonNode plain = object.path("stringData");
            JsonNode encoded = object.path("data");
            Stream.of(plain, encoded).filter(data -> !data.isObject()).forEach(this::hideAll);
            plain.forEachEntry((key, value) -> {
                if (!isAddress(object, key, Json.text(value))) {
                    hideAll(value);
                }
            });
            encoded.forEachEntry((key, value) -> {
                if (!isAddress(object, key, decoded(value))) {
                    hideAll(value);
                    hide(decoded(value));
                }
            });
        }
    }

    /** Argo CD keeps the names and addresses of clusters and repositories in Secrets, and every Application repeats them. */
    private static boolean isAddress(JsonNode secret, String key, String value) {
        return !Json.text(secret, "metadata", "labels", "argocd.argoproj.io/secret-type")
                        .isEmpty()
                && key.matches("name|server|url|type|project")
                && !value.replaceFirst("^(ssh://)?git@", "").matches("(?s).*[@?].*");
    }

    /** Empty if it is not base64, which the server will say. */
    private static String decoded(JsonNode value) {
        try {
            return new String(Base64.getMimeDecoder().decode(Json.text(value)), UTF_8);
        } catch (IllegalArgumentException _) {
            return "";
        }
    }

    public String redact(String text) {
        return redact(text, Set.of());
    }

    /** Leaves these names, such as {@code Secret/app/admin}, readable, unless a value reaches beyond one. */
    public String redact(String text, Set<String> names) {
        BitSet secret = new BitSet();
        for (int at = 0; at + SHORTEST <= text.length() && !byPrefix.isEmpty(); at++) {
            for (String value : byPrefix.getOrDefault(text.substring(at, at + SHORTEST), Set.of())) {
                int end = at + value.length();
                if (text.startsWith(value, at)
                        && (value.length() >= DISTINCTIVE || (isBoundary(text, at - 1) && isBoundary(text, end)))) {
                    secret.set(at, end);
                }
            }
        }
        if (!secret.isEmpty()) {
            NAME.matcher(text)
                    .results()
                    .filter(name -> names.contains(name.group()))
                    .filter(name -> !secret.get(name.end()) && (name.start() == 0 || !secret.get(name.start() - 1)))
                    .forEach(name -> secret.clear(name.start(), name.end()));
        }
        StringBuilder clean = new StringBuilder();
        int copied = 0;
        for (int at = secret.nextSetBit(0); at >= 0; at = secret.nextSetBit(copied)) {
            clean.append(text, copied, at).append(HIDDEN);
            copied = secret.nextClearBit(at);
        }
        return clean.append(text, copied, text.length()).toString();
    }

    public Finding redact(Finding finding) {
        List<String> evidence = finding.evidence().stream().map(this::redact).toList();
        return new Finding(
                finding.rule(),
                finding.severity(),
                finding.unit(),
                finding.object(),
                finding.origin(),
                redact(finding.message()),
                evidence,
                redact(finding.remedy()));
    }

    private void add(String value) {
        if (value.length() >= SHORTEST && !value.equals("true") && !value.equals("false")) {
            byPrefix.computeIfAbsent(value.substring(0, SHORTEST), _ -> ConcurrentHashMap.newKeySet())
                    .add(value);
        }
    }

    private static boolean isBoundary(String text, int index) {
        return index < 0 || index >= text.length() || !Character.isLetterOrDigit(text.charAt(index));
    }
}
