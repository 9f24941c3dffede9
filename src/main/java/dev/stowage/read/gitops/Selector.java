package dev.stowage.read.gitops;

import dev.stowage.read.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Kubernetes label selector. */
public record Selector(List<Requirement> requirements) {
    private static final Pattern TERM = Pattern.compile(
            "\\s*(!?)\\s*([\\w./-]+)\\s*(?:(==?|!=)\\s*([^,\\s]*)|\\s(in|notin)\\s*\\(([^)]*)\\))?\\s*(?:,|$)");

    /** The key has one of the values, or any if there are none; or, if negated, it does not. */
    public record Requirement(String key, List<String> values, boolean negated) {}

    /** From {@code matchLabels} and {@code matchExpressions}. */
    public static Selector of(Fields selector) {
        List<Requirement> all = new ArrayList<>();
        selector.get("matchLabels")
                .entries()
                .forEach((key, value) -> all.add(new Requirement(key, List.of(value.text()), false)));
        for (Fields expression : selector.get("matchExpressions").items()) {
            Fields operator = expression.get("operator");
            List<String> values = expression.get("values").texts();
            boolean negated = switch (operator.text()) {
                case "In", "Exists" -> false;
                case "NotIn", "DoesNotExist" -> true;
                default ->
                    throw operator.fault(
                            "unknown operator '" + operator.text() + "'", "Use In, NotIn, Exists or DoesNotExist.");
            };
            if (operator.text().endsWith("In") == values.isEmpty()) {
                throw operator.fault("In and NotIn need values, and the other operators take none", "");
            }
            all.add(new Requirement(expression.get("key").text(), values, negated));
        }
        return new Selector(all);
    }

    /** From text such as {@code tier=web,env notin (dev,test)}. */
    public static Selector parse(Fields selector) {
        String text = selector.text().strip();
        List<Requirement> all = new ArrayList<>();
        Matcher term = TERM.matcher(text);
        for (int at = 0; at < text.length(); at = term.end()) {
            if (!term.region(at, text.length()).lookingAt()) {
                throw selector.fault("'" + text + "' is not a selector", "Write it as for kubectl's --selector.");
            }
            List<String> values = term.group(3) != null
                    ? List.of(term.group(4))
                    : term.group(5) != null ? List.of(term.group(6).strip().split("\\s*,\\s*")) : List.of();
            boolean negated = term.group(1).equals("!") || "!=".equals(term.group(3)) || "notin".equals(term.group(5));
            all.add(new Requirement(term.group(2), values, negated));
        }
        return new Selector(all);
    }

    public boolean matches(Map<String, String> labels) {
        return requirements.stream().allMatch(wanted -> {
            String value = labels.get(wanted.key());
            return (value != null
                            && (wanted.values().isEmpty() || wanted.values().contains(value)))
                    != wanted.negated();
        });
    }
}
