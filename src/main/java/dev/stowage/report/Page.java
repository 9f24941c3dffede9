package dev.stowage.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One self-contained HTML page, which its scripts draw from one JSON document. Every page has the same style and the
 * same parts (graph, findings, changes), and a last script of its own that arranges them.
 */
public final class Page {
    private Page() {}

    static String of(Report report) {
        return of(Json.MAPPER.writeValueAsString(report), resource("report.js"), "'none'");
    }

    /** A page with no data of its own, whose script asks its server. */
    public static String live(String script) {
        return of("{}", resource(script), "'self'");
    }

    /** The script finds {@code json} as {@code stowage.data}, and may ask {@code connect} for more. */
    private static String of(String json, String ownScript, String connect) {
        String style = resource("page.css");
        String script = Stream.of("parts.js", "graph.js", "changes.js")
                        .map(Page::resource)
                        .collect(Collectors.joining("\n"))
                + ownScript;
        return """
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src %s; script-src %s; connect-src %s">
                <title>Stowage</title>
                <style>%s</style>
                </head>
                <body>
                <main id="page"><noscript>This page needs JavaScript.</noscript></main>
                <script type="application/json" id="data">%s</script>
                <script>%s</script>
                </body>
                </html>
                """.formatted(hash(style), hash(script), connect, style, json.replace("<", "\\u003c"), script);
    }

    private static String hash(String text) {
        byte[] digest = HexFormat.of().parseHex(Digest.sha256(text.getBytes(UTF_8)));
        return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            // A browser hashes a script with its line ends normalised.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
