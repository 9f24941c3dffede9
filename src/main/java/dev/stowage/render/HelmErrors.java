package dev.stowage.render;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.source.ChartFiles;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a failure of {@code helm template} by the user's own file and line. */
final class HelmErrors {
    private static final Pattern PLACE =
            Pattern.compile("[\\w.-]+/((?:charts/[^/\\s]+/)*templates/[^\\s:()\"]+)(?::(\\d+))?(?::\\d+)?");
    private static final Pattern CONVERTING = Pattern.compile("yaml: line (\\d+): (.*)");

    private HelmErrors() {}

    static StowageException explain(String errors, ChartFiles files) {
        String message = errors.substring(Math.max(0, errors.indexOf("Error: ")))
                .replaceFirst("^Error: ", "")
                .replace("Use --debug flag to render out invalid YAML", "")
                .strip();
        MatchResult place = PLACE.matcher(message)
                .results()
                .filter(match -> !match.group(1).equals(Probes.NOTES))
                // The innermost place comes last, and may be named again without its line.
                .reduce((earlier, later) -> later.group(2) == null && earlier.group(2) != null ? earlier : later)
                .orElse(null);
        if (place == null) {
            return new StowageException(files.originOf("Chart.yaml"), message, "Correct the chart or its values.");
        }
        Origin origin =
                files.originOf(place.group(1)).atLine(place.group(2) == null ? 0 : Integer.parseInt(place.group(2)));
        Matcher converting = CONVERTING.matcher(message);
        if (message.startsWith("YAML parse error") && converting.find()) {
            return new StowageException(
                    origin.atLine(Integer.parseInt(converting.group(1))),
                    "its output is not valid YAML: " + converting.group(2),
                    "The line is counted in the output; 'helm template --debug' shows it.");
        }
        String cause = message.substring(place.end())
                .replaceFirst("^[):\"\\s]+(executing \"[^\"]*\" )?", "")
                .replaceAll("\\s*\n\\s*", " ");
        return new StowageException(
                origin, cause.isEmpty() ? message : cause, "Correct the template, or give the value it needs.");
    }
}
