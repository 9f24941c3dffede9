package dev.stowage.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Text;
import dev.stowage.source.Sources;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A forge's word that a repository has changed. It only brings a poll forward: nothing in it is applied. */
record PushHook(Path secret) {
    static final int LARGEST = 5 << 20;

    private static final String ALGORITHM = "HmacSHA256";
    /** Where GitHub, Gitea, Forgejo and Bitbucket name the repository, and where a script may. */
    private static final List<String> URLS = List.of(
            "/repository/clone_url",
            "/repository/ssh_url",
            "/repository/git_url",
            "/repository/html_url",
            "/repository/links/html/href",
            "/url");

    static String keyOf(String url) {
        return Digest.of(Sources.keyOf(url));
    }

    /** Takes {@code sha256=HEX}. The file is read each time, so that the key can be replaced. */
    boolean isSigned(byte[] body, String signature) {
        String key = Text.read(secret).strip();
        if (key.isEmpty()) {
            return false;
        }
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), ALGORITHM));
            String expected = "sha256=" + HexFormat.of().formatHex(mac.doFinal(body));
            return MessageDigest.isEqual(expected.getBytes(UTF_8), signature.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java runtime has " + ALGORITHM, e);
        }
    }

    static Set<String> sourceKeys(byte[] body) {
        try {
            JsonNode payload = Json.parse(body);
            return URLS.stream()
                    .map(pointer -> Json.text(payload.at(pointer)))
                    .filter(url -> !url.isEmpty())
                    .map(PushHook::keyOf)
                    .collect(Collectors.toSet());
        } catch (JacksonException _) {
            return Set.of();
        }
    }
}
