package dev.stowage.read;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.StowageException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** The names of units and namespaces. A unit's name must do for a Helm release. */
public final class Names {
    private static final int LONGEST_UNIT = 53;
    private static final Pattern UNIT =
            Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");
    private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    private Names() {}

    /** The last part of a path or chart reference, without what changes from one release to the next. */
    public static String from(String path) {
        String last = path.contains("://")
                ? path.replaceFirst("[?@].*|/+$", "").replaceFirst(".*/", "").replaceFirst(":.*", "")
                : String.valueOf(Path.of(path).toAbsolutePath().normalize().getFileName());
        String bare = last.toLowerCase(Locale.ROOT)
                .replaceFirst("(-v?\\d+\\.\\d+.*)?\\.(tgz|tar\\.gz)$|\\.(ya?ml|json)$", "");
        if (isUnitName(bare)) {
            return bare;
        }
        String safe = bare.replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        return isUnitName(safe) ? safe : "unit-" + Digest.of(bare).substring(0, 8);
    }

    public static String requireUnitName(String name, BiFunction<String, String, StowageException> fault) {
        if (!isUnitName(name)) {
            throw fault.apply(
                    "'" + name + "' cannot be a name", "Use at most 53 lower-case letters, digits, dashes and dots.");
        }
        return name;
    }

    public static String requireNamespace(String name, BiFunction<String, String, StowageException> fault) {
        if (!NAMESPACE.matcher(name).matches()) {
            throw fault.apply(
                    "'" + name + "' cannot be a namespace", "Use at most 63 lower-case letters, digits and dashes.");
        }
        return name;
    }

    private static boolean isUnitName(String name) {
        return name.length() <= LONGEST_UNIT && UNIT.matcher(name).matches();
    }
}
