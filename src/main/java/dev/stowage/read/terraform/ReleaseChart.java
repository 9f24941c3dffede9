package dev.stowage.read.terraform;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Text;
import dev.stowage.read.ReadContext;
import dev.stowage.source.ChartFiles;
import dev.stowage.source.Credential;
import dev.stowage.source.Sources;
import dev.stowage.unit.Content;
import dev.stowage.unit.UnitId;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a release's chart, and decides whether the JSON holds enough to render it.
 *
 * @param folder where the JSON file lies
 */
record ReleaseChart(Release release, Path folder, ReadContext context) {
    Content content() {
        ReleaseValues values = new ReleaseValues(release);
        if (!context.crdsOnly() && !values.gaps().isEmpty()) {
            throw values.gaps().getFirst().fault();
        }
        if (release.is("verify")) {
            throw release.fault(
                    "has verify, and Stowage does not check a chart's provenance",
                    "Run helm verify yourself, and remove it.");
        }
        ChartFiles files = files();
        if (!values.gaps().isEmpty()) {
            CrdInputs inputs = new CrdInputs(files.folder());
            for (ReleaseValues.Gap gap : values.gaps()) {
                if (inputs.mayInclude(gap.key())) {
                    throw gap.fault();
                }
            }
        }
        boolean skipsCrds = release.is("skip_crds");
        if (skipsCrds && context.crdsOnly()) {
            context.findings()
                    .accept(Finding.note(
                                    "skip-crds",
                                    release.address() + " has skip_crds, so its crds/ folders are left out")
                            .in(release.id().name())
                            .at(release.origin()));
        }
        UnitId id = release.id();
        // Stand-ins for unknown values need not fit the chart's schema.
        var mode = new Content.Chart.Mode(
                true, true, !skipsCrds, "", List.of(), values.gaps().isEmpty());
        return new Content.Chart(files, id.name(), id.namespace(), values.merged(), values.settings(), mode);
    }

    private ChartFiles files() {
        String repository = release.text("repository");
        String chart = release.text("chart").strip();
        if (chart.isEmpty()) {
            throw release.fault("names no chart", "Set its chart attribute.");
        }
        if (repository.contains("://")) {
            return sources(repository).chart(repository, chart, version());
        }
        if (chart.contains("://")) {
            return sources(chart).chart("", chart, version());
        }
        String reference = repository.isEmpty() || chart.contains("/") ? chart : repository + "/" + chart;
        // Paths are relative to where Terraform ran, which the JSON does not say.
        Optional<Path> local = Stream.of(folder.resolve(reference), Path.of(reference))
                .filter(Files::exists)
                .findFirst();
        if (local.isPresent()) {
            return context.sources().localChart(local.get().normalize());
        }
        if (!reference.matches("[^./][^/]*/[^/]+")) {
            throw release.fault(
                    "names the chart " + reference + ", which does not exist",
                    "Run Stowage in the folder where Terraform ran.");
        }
        return context.sources().chart("", reference, version());
    }

    /** The provider leaves a version that nobody wrote unknown, and then takes the latest. */
    private String version() {
        boolean computed = !release.written().isEmpty() && !release.isWritten("version");
        String version = computed ? Json.text(release.attributes(), "version") : release.text("version");
        return version.isBlank() && release.is("devel") ? ">0.0.0-0" : version.strip();
    }

    /** A login that is unknown, such as a token yet to be issued, leaves the user's own in force. */
    private Sources sources(String url) {
        String user = Json.text(release.attributes(), "repository_username");
        String password = Json.text(release.attributes(), "repository_password");
        var tls = new Credential.Tls(
                pem("repository_ca_file"), pem("repository_cert_file"), pem("repository_key_file"), false);
        return password.isEmpty() && tls.equals(Credential.Tls.DEFAULT)
                ? context.sources()
                : context.sources().with(Credential.basic(url, user, password).with(tls));
    }

    private String pem(String attribute) {
        String name = release.text(attribute);
        if (name.isEmpty()) {
            return "";
        }
        Path file = Files.exists(folder.resolve(name)) ? folder.resolve(name) : Path.of(name);
        context.sources().requireReadable(file);
        return Text.read(file);
    }
}
