package dev.stowage.source;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Suggestions;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Web;
import dev.stowage.source.ChartIndex.Release;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A chart repository on a web server, or one archive there. */
final class ChartRepository {
    private final Fetcher fetcher;
    private final Location location;
    private final HelmSettings.Login login;
    private final Server server;

    ChartRepository(Fetcher fetcher, Location location) {
        this.fetcher = fetcher;
        this.location = location;
        login = new HelmSettings(fetcher).loginFor(location);
        login.credential().secrets().forEach(fetcher.redactor()::hide);
        server = new Server(fetcher, location, login.credential().tls());
    }

    /** Its digest is the one in the index, so that knowing it downloads no chart. */
    ChartFiles chart(String name, String version) {
        Release release = find(name, version);
        if (release.url().startsWith("oci://")) {
            Location elsewhere = Location.of(release.url());
            return new OciRepository(fetcher, elsewhere.withoutVersion())
                    .chart(elsewhere.version().isEmpty() ? release.version() : elsewhere.version());
        }
        URI uri = archiveAt(release.url());
        Origin origin =
                new Origin(location.toString().replaceFirst("/*$", "/") + name + "-" + release.version() + ".tgz", 0);
        String digest = release.digest().toLowerCase(Locale.ROOT).replace("sha256:", "");
        return packed(uri, origin, digest.matches("[0-9a-f]{64}") ? digest : "");
    }

    /** The archive that this location itself names. */
    ChartFiles archive() {
        return packed(server.uri(location.url()), new Origin(location.toString(), 0), "");
    }

    private ChartFiles packed(URI uri, Origin origin, String listed) {
        Lazy<String> digest = new Lazy<>(() -> listed.isEmpty() ? digestOf(uri, origin) : listed);
        return new PackedChart(
                fetcher.workspace(),
                origin,
                digest,
                () -> fetcher.content(location, digest.get(), () -> {
                    fetcher.requireInReach(location, origin.file());
                    return Server.verified(require(get(uri, Map.of()), origin.file()), digest.get(), origin.file());
                }));
    }

    /** Nothing but the archive tells its digest. */
    private String digestOf(URI uri, Origin origin) {
        return withoutTag(fetcher.answer(location, "archive " + uri, last -> {
            Web.Reply reply = get(uri, Map.of("If-None-Match", tagOf(last)));
            if (reply.status() == 304) {
                return last;
            }
            byte[] content = require(reply, origin.file());
            String digest = Digest.sha256(content);
            var _ = fetcher.content(location, digest, () -> content);
            return reply.header("etag") + "\n" + digest;
        }));
    }

    private Release find(String name, String version) {
        String index = fetcher.answer(location, "index", this::index);
        List<Release> releases = ChartIndex.releasesOf(name, index);
        if (releases.isEmpty()) {
            fetcher.requireInReach(location, name + " in " + location);
            throw new StowageException(
                    location + " has no chart named " + name,
                    Suggestions.didYouMean(name, ChartIndex.names(index)) + "Check the name and the repository.");
        }
        List<String> versions = releases.stream().map(Release::version).toList();
        return Versions.best(versions, version)
                .map(best -> releases.get(versions.indexOf(best)))
                .orElseThrow(() -> {
                    fetcher.requireInReach(location, name + " " + version + " in " + location);
                    return new StowageException(
                            location + " has no " + (version.isEmpty() ? "release" : "version " + version) + " of "
                                    + name,
                            Versions.offer(versions));
                });
    }

    /** The server's ETag on the first line, then the condensed index. */
    private String index(String last) {
        Location file = location.child("index.yaml");
        Web.Reply reply = get(server.uri(file.url()), Map.of("If-None-Match", tagOf(last), "Accept-Encoding", "gzip"));
        return reply.status() == 304
                ? last
                : reply.header("etag").replace('\t', ' ') + "\n"
                        + ChartIndex.condense(require(reply, file.toString()), location);
    }

    /** As in Helm, a relative link inherits the repository's query, which may be a signature. */
    private URI archiveAt(String link) {
        String query = location.url().substring(location.toString().length());
        URI uri = server.resolve(
                server.uri(location.toString().replaceFirst("/*$", "/").replaceFirst("//$", "/")), link);
        return link.contains("://") || uri.getQuery() != null ? uri : server.uri(uri + query);
    }

    private Web.Reply get(URI uri, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        if (login.anywhere() || Web.isSameServer(uri, server.uri(location.url()))) {
            all.put("Authorization", login.credential().header());
        }
        return server.send("GET", uri, all, "");
    }

    private byte[] require(Web.Reply reply, String what) {
        return server.require(
                reply, what, "Give Helm its credentials: helm repo add NAME " + location + " --username USER");
    }

    private static String tagOf(String answer) {
        return answer.lines().findFirst().orElse("");
    }

    private static String withoutTag(String answer) {
        return answer.substring(answer.indexOf('\n') + 1);
    }
}
