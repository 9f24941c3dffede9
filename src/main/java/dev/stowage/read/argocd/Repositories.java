package dev.stowage.read.argocd;

import dev.stowage.manifest.Manifest;
import dev.stowage.read.gitops.Catalog;
import dev.stowage.source.Checkout;
import dev.stowage.source.Credential;
import dev.stowage.source.Ref;
import dev.stowage.source.Sources;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Opens a repository with the credentials that Argo CD has for it, or else the user's own. */
record Repositories(Sources sources, List<Manifest> repositories, List<Manifest> templates) {

    Sources open(String url) {
        Optional<Map<String, String>> own = usable(repositories)
                .filter(data -> urlOf(data).equals(bare(url)))
                .findFirst();
        return own.or(() -> usable(templates)
                        .filter(data -> !urlOf(data).isEmpty() && (bare(url) + "/").startsWith(urlOf(data) + "/"))
                        .max(Comparator.comparingInt(data -> urlOf(data).length())))
                .map(data -> sources.with(credential(url, key -> data.getOrDefault(key, ""))))
                .orElse(sources);
    }

    Checkout checkout(String url, String revision) {
        return url.startsWith("oci://")
                ? open(url).oci(url, revision.isEmpty() ? new Ref.Default() : new Ref.Named(revision))
                : open(url).git(url, new Ref.Named(revision));
    }

    private static Stream<Map<String, String>> usable(List<Manifest> secrets) {
        return secrets.stream()
                .map(Catalog::data)
                .filter(data -> Stream.of("password", "sshPrivateKey", "tlsClientCertKey")
                        .anyMatch(data::containsKey));
    }

    private static Credential credential(String url, UnaryOperator<String> entry) {
        return new Credential(
                url,
                entry.apply("username"),
                entry.apply("password"),
                entry.apply("sshPrivateKey"),
                "",
                new Credential.Tls(
                        "",
                        entry.apply("tlsClientCertData"),
                        entry.apply("tlsClientCertKey"),
                        entry.apply("insecure").equals("true")));
    }

    private static String urlOf(Map<String, String> data) {
        return bare(data.getOrDefault("url", ""));
    }

    private static String bare(String url) {
        return url.strip().toLowerCase(Locale.ROOT).replaceFirst("^oci://", "").replaceFirst("(\\.git)?/*$", "");
    }
}
