package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A source's URL, with its credentials held apart so that printing it never shows them.
 *
 * @param url without a password, or a token in place of the user's name
 * @param host with its port, if that is not the scheme's usual one; empty for a local path
 * @param path without slashes at its ends
 */
record Location(String url, String scheme, String host, String path, Optional<Credential> credential) {
    private static final Pattern URL = Pattern.compile("([a-zA-Z][\\w+.-]*)://(?:([^/]*)@)?([^/?#]*)(.*)");
    private static final Pattern SCP = Pattern.compile("(?:[^@/:]+@)?([^/:@]+):(?!:)(.*)");
    private static final Pattern BARE = Pattern.compile("([\\w-]+(?:\\.[\\w-]+)*(?::\\d+)?)(/.*)?");

    private static final Pattern VERSION = Pattern.compile("[:@][^/]+$");

    static Location of(String text) {
        String typed = text.strip();
        Matcher url = URL.matcher(typed);
        if (url.matches()) {
            String scheme = url.group(1).toLowerCase(Locale.ROOT);
            String user = url.group(2) == null ? "" : url.group(2);
            boolean ssh = scheme.contains("ssh");
            String login = ssh && !user.isEmpty() ? user.replaceFirst(":.*", "") + "@" : "";
            String clean = scheme + "://" + login + url.group(3) + url.group(4);
            String usualPort = ssh ? ":22$" : scheme.equals("http") ? ":80$" : ":443$";
            return new Location(
                    clean,
                    scheme,
                    url.group(3).toLowerCase(Locale.ROOT).replaceFirst(usualPort, ""),
                    trim(url.group(4)),
                    ssh || user.isEmpty() ? Optional.empty() : Optional.of(credential(clean, user)));
        }
        Matcher bare = BARE.matcher(typed);
        if (bare.matches()) {
            String path = bare.group(2) == null ? "" : bare.group(2);
            return new Location(typed, "", bare.group(1).toLowerCase(Locale.ROOT), trim(path), Optional.empty());
        }
        Matcher scp = SCP.matcher(typed);
        return scp.matches()
                ? new Location(
                        typed, "ssh", scp.group(1).toLowerCase(Locale.ROOT), trim(scp.group(2)), Optional.empty())
                : new Location(typed, "file", "", trim(typed), Optional.empty());
    }

    /** The same for every spelling of one source. */
    String key() {
        String name = path.replaceFirst("/*\\?.*", "").replaceFirst("/?\\.git$|(^|/)index\\.yaml$", "");
        return isLocal() ? "/" + name : (name.isEmpty() ? server() : server() + "/" + name).toLowerCase(Locale.ROOT);
    }

    /** The host, with one name for Docker Hub's three. */
    String server() {
        return host.replaceFirst("^(registry-1|index)\\.docker\\.io$", "docker.io");
    }

    String lastPart() {
        return path.replaceFirst("/*\\?.*", "").replaceFirst(".*/", "");
    }

    /** A location below this one, with the same query and credentials. */
    Location child(String name) {
        Location below = of(toString().replaceFirst("/*$", "/")
                + name
                + url.substring(toString().length()));
        return new Location(below.url, scheme, host, below.path, credential);
    }

    /** The tag or digest that ends an OCI reference, or empty. A digest wins. */
    String version() {
        Matcher suffix = VERSION.matcher(path);
        return isOci() && suffix.find() ? suffix.group().replaceFirst("^.*@|^:", "") : "";
    }

    Location withoutVersion() {
        String name = VERSION.matcher(path).replaceFirst("");
        return version().isEmpty()
                ? this
                : new Location(url.substring(0, url.lastIndexOf(path)) + name, scheme, host, name, credential);
    }

    /** A chart repository without a scheme is a registry, as in Argo CD. */
    boolean isOci() {
        return scheme.equals("oci") || scheme.isEmpty();
    }

    boolean isLocal() {
        return scheme.equals("file");
    }

    /** A git repository without a scheme is on the web, as in kustomize. */
    String forGit() {
        if (isLocal() && !url.startsWith("file:")) {
            return Path.of(url).toAbsolutePath().toString();
        }
        return scheme.isEmpty() ? "https://" + url : url;
    }

    boolean isHttp() {
        return scheme.equals("http") || scheme.equals("https");
    }

    /** Whether this is the other location or lies under it. */
    boolean isWithin(Location other) {
        return (key() + "/").startsWith(other.key() + "/");
    }

    /** Without the query, which may be a signature. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "");
    }

    private static Credential credential(String url, String userInfo) {
        int colon = userInfo.indexOf(':');
        return colon < 0
                ? Credential.basic(url, decode(userInfo), "")
                : Credential.basic(url, decode(userInfo.substring(0, colon)), decode(userInfo.substring(colon + 1)));
    }

    private static String decode(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    private static String trim(String path) {
        return path.replaceAll("^/+|/+$", "");
    }
}
