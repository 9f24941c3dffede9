package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/**
 * What opens the sources at or under a URL. Any part may be empty.
 *
 * @param sshKey a private key, for git
 * @param knownHosts the host keys that go with it, as in a known_hosts file
 */
public record Credential(String url, String username, String password, String sshKey, String knownHosts, Tls tls) {

    /** Certificates and a key, as PEM text. */
    public record Tls(String authorities, String certificate, String key, boolean unverified) {
        public static final Tls DEFAULT = new Tls("", "", "", false);

        @Override
        public String toString() {
            return "TLS settings";
        }
    }

    public static Credential basic(String url, String username, String password) {
        return new Credential(url, username, password, "", "", Tls.DEFAULT);
    }

    public Credential with(Tls other) {
        return new Credential(url, username, password, sshKey, knownHosts, other);
    }

    boolean hasLogin() {
        return !username.isEmpty() || !password.isEmpty();
    }

    /** The value of an Authorization header, or empty. */
    String basicHeader() {
        return hasLogin()
                ? "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8))
                : "";
    }

    @Override
    public String toString() {
        return "credentials for " + Location.of(url);
    }
}
