package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Proxies;
import dev.stowage.programs.Web;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import tools.jackson.databind.JsonNode;

/** Requests to one repository of an OCI registry. It logs in when challenged, and again when its token expires. */
final class Registry {
    private static final String MANIFESTS = "application/vnd.oci.image.manifest.v1+json, "
            + "application/vnd.oci.image.index.v1+json, application/vnd.docker.distribution.manifest.v2+json";

    private final Location location;
    private final String name;
    private final Server server;
    private final Lazy<Credential> credential;
    /** As Docker does, a registry on this machine is tried without TLS if it speaks none. */
    private final boolean mayBePlain;

    private volatile URI base;
    private volatile String authorization = "";

    Registry(Fetcher fetcher, Location location) {
        this.location = location;
        Optional<Credential> given = fetcher.given(location);
        Credential.Tls tls = given.map(Credential::tls).orElse(Credential.Tls.DEFAULT);
        boolean hub = location.server().equals("docker.io");
        name = hub && !location.path().contains("/") ? "library/" + location.path() : location.path();
        server = new Server(fetcher, location, tls);
        String scheme = location.isHttp() ? location.scheme() : "https";
        base = server.uri(scheme + "://" + (hub ? "registry-1.docker.io" : location.host()) + "/v2/" + name + "/");
        mayBePlain = tls.unverified() || Proxies.isLoopback(String.valueOf(base.getHost()));
        credential = new Lazy<>(() -> {
            Credential found = given.filter(Credential::hasLogin)
                    .or(() -> DockerSettings.ofUser(fetcher, location))
                    .orElse(Credential.basic(location.url(), "", ""));
            found.secrets().forEach(fetcher.redactor()::hide);
            return found;
        });
    }

    /** Takes a path in the repository, such as {@code tags/list}, or a link that the registry gave. */
    Web.Reply send(String method, String path) {
        Web.Reply reply = attempt(method, path);
        if (reply.status() == 401 && Web.isSameServer(reply.uri(), base)) {
            authorization = answer(reply.header("www-authenticate"));
            return attempt(method, path);
        }
        return reply;
    }

    byte[] require(Web.Reply reply, String what) {
        return server.require(reply, what, "Check the name, and log in with: helm registry login " + location.host());
    }

    JsonNode json(Web.Reply reply, String what) {
        return DockerSettings.parse(new String(require(reply, what), UTF_8), what);
    }

    private Web.Reply attempt(String method, String path) {
        URI uri = server.resolve(base, path);
        try {
            return server.send(
                    method,
                    uri,
                    Map.of("Accept", MANIFESTS, "Authorization", Web.isSameServer(uri, base) ? authorization : ""),
                    "");
        } catch (StowageException e) {
            boolean speaksNoTls = e.getCause() instanceof SSLException cause
                    && String.valueOf(cause.getMessage()).contains("Unsupported or unrecognized SSL message");
            if (!mayBePlain || !speaksNoTls || !base.getScheme().equals("https")) {
                throw e;
            }
            base = URI.create(base.toString().replaceFirst("https", "http"));
            return attempt(method, path);
        }
    }

    private String answer(String challenge) {
        Credential login = credential.get();
        if (!challenge.regionMatches(true, 0, "Bearer", 0, 6) || login.isBearer()) {
            return login.header();
        }
        URI realm = server.resolve(base, parameter(challenge, "realm"));
        if (login.hasLogin()
                && base.getScheme().equals("https")
                && !realm.getScheme().equals("https")) {
            throw new StowageException(location + " asks for its password over a connection without TLS", "");
        }
        String query = "service=" + encode(parameter(challenge, "service")) + "&scope="
                + encode("repository:" + name + ":pull");
        Web.Reply reply = login.username().equals(DockerSettings.IDENTITY_TOKEN)
                ? server.send(
                        "POST",
                        realm,
                        Map.of(),
                        query + "&grant_type=refresh_token&client_id=stowage&refresh_token=" + encode(login.password()))
                : server.send(
                        "GET",
                        URI.create(realm + (realm.getQuery() == null ? "?" : "&") + query),
                        Map.of("Authorization", login.header()),
                        "");
        JsonNode granted = json(reply, "a token for " + location);
        return "Bearer " + Json.textOr(Json.text(granted, "access_token"), granted, "token");
    }

    private static String parameter(String challenge, String key) {
        Matcher matcher = Pattern.compile("(?i)\\b" + key + "=(?:\"([^\"]*)\"|([^,\\s]*))")
                .matcher(challenge);
        return !matcher.find() ? "" : matcher.group(1) != null ? matcher.group(1) : matcher.group(2);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
