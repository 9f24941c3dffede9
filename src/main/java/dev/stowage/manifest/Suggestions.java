package dev.stowage.manifest;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what a misspelt word was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    public static Optional<String> nearest(String typed, Collection<String> known) {
        int allowed = typed.length() <= 5 ? 1 : 2;
        return known.stream()
                .filter(word -> Math.abs(word.length() - typed.length()) <= allowed && distance(typed, word) <= allowed)
                .min(Comparator.comparingInt((String word) -> distance(typed, word))
                        .thenComparing(word -> word));
    }

    /** A sentence that ends in a space, or nothing. */
    public static String didYouMean(String typed, Collection<String> known) {
        return nearest(typed, known).map(word -> "Did you mean " + word + "? ").orElse("");
    }

    private static int distance(String one, String other) {
        return new DamerauLevenshteinDistance().apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}
