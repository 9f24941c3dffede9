package dev.stowage.source;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.semver4j.Semver;

/** Version ranges as Helm, Argo CD and Flux read them. They differ from npm's in commas, != and pre-releases. */
public final class Versions {
    private static final Pattern EXACT = Pattern.compile("v?\\d+\\.\\d+\\.\\d+([-+][\\w.+-]+)?");
    private static final Pattern SHORT = Pattern.compile("v?\\d{1,9}(\\.\\d{1,9})?");
    private static final String VERSION = "v?[\\dxX*]+(?:\\.[\\dxX*]+){0,2}(?:[-+][\\w.+-]+)?";
    private static final Pattern TERM = Pattern.compile(
            "(" + VERSION + "\\s+-\\s+" + VERSION + ")|(!=|[<>]=?|=[<>]?|~>?|\\^)?\\s*(" + VERSION + ")");
    private static final Pattern PRE_RELEASE = Pattern.compile("[\\dxX*]-\\w");
    private static final int LONGEST_RANGE = 512;

    private Versions() {}

    /** The candidate that is spelt as wanted, else the highest in that range. An empty range takes any release. */
    public static Optional<String> best(Collection<String> candidates, String wanted) {
        if (candidates.contains(wanted)) {
            return Optional.of(wanted);
        }
        return candidates.stream()
                .filter(candidate -> satisfies(candidate, wanted))
                .max(Comparator.comparing((String candidate) -> Objects.requireNonNull(parse(candidate)))
                        .thenComparing(candidate -> candidate));
    }

    /** A remedy that names the highest versions there are. */
    static String offer(Collection<String> candidates) {
        List<String> highest = candidates.stream()
                .filter(candidate -> parse(candidate) != null)
                .sorted(Comparator.comparing((String candidate) -> Objects.requireNonNull(parse(candidate)))
                        .reversed())
                .limit(5)
                .toList();
        return highest.isEmpty()
                ? "It has no semantic versions; name a tag."
                : "The highest are " + String.join(", ", highest) + ".";
    }

    static boolean isExact(String version) {
        return EXACT.matcher(version).matches();
    }

    static boolean satisfies(String version, String range) {
        Semver parsed = parse(version);
        return parsed != null
                && range.length() <= LONGEST_RANGE
                && Arrays.stream(range.split("\\|\\|")).anyMatch(terms -> satisfiesAll(parsed, terms));
    }

    /** A pre-release counts only where one of the terms names a pre-release, of whichever version. */
    private static boolean satisfiesAll(Semver version, String terms) {
        boolean preReleases = PRE_RELEASE.matcher(terms).find();
        return (preReleases || version.getPreRelease().isEmpty())
                && TERM.matcher(terms).replaceAll("").matches("[\\s,]*")
                && TERM.matcher(terms).results().allMatch(term -> satisfiesTerm(version, term, preReleases));
    }

    private static boolean satisfiesTerm(Semver version, MatchResult term, boolean preReleases) {
        String npm = term.group()
                .strip()
                .replaceAll("(?<![\\w.+-])v(?=\\d)", "")
                .replaceFirst("^=([<>])", "$1=")
                .replaceFirst("^~>", "~")
                .replaceFirst("^([<>=~^!]+)\\s+", "$1")
                .replaceFirst("^(\\D*\\d+)(-\\w)", "$1.0$2")
                .replaceFirst("^(\\D*\\d+\\.\\d+)(-\\w)", "$1.0$2")
                .replaceFirst("^\\D*[*xX](-.*)?$", "*")
                .replaceFirst("(\\.[*xX])-.*$", "$1");
        try {
            return npm.startsWith("!=")
                    ? !version.satisfies(npm.substring(2), preReleases)
                    : version.satisfies(npm, preReleases);
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private static @Nullable Semver parse(String version) {
        return SHORT.matcher(version).matches() ? Semver.coerce(version) : Semver.parse(version);
    }
}
