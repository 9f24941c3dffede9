package dev.stowage.crd;

import java.util.Collection;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Orders API versions as a project releases them: v1alpha1, v1beta1, v1, v2alpha1. */
final class ApiVersions {
    static final Comparator<String> BY_AGE = Comparator.comparingLong(ApiVersions::rank);

    private static final Pattern NAME = Pattern.compile("v(\\d{1,6})(?:(alpha|beta)(\\d{1,6}))?");
    private static final long STEP = 1_000_000;

    private ApiVersions() {}

    /** Empty if there is none. */
    static String newest(Collection<String> versions) {
        return versions.stream().max(BY_AGE).orElse("");
    }

    /** Empty if there is none. */
    static String oldest(Collection<String> versions) {
        return versions.stream().min(BY_AGE).orElse("");
    }

    private static long rank(String version) {
        Matcher parts = NAME.matcher(version);
        if (!parts.matches()) {
            return -1;
        }
        long major = Long.parseLong(parts.group(1)) * 3 * STEP;
        return parts.group(2) == null
                ? major + 2 * STEP
                : major + (parts.group(2).equals("beta") ? STEP : 0) + Long.parseLong(parts.group(3));
    }
}
