package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Lazy;
import java.nio.file.Path;
import java.util.function.Supplier;

/** A chart that is not looked for until it is used, so that a run names every missing source and not just the first. */
final class RemoteChart implements ChartFiles {
    private final Lazy<ChartFiles> found;

    RemoteChart(Supplier<ChartFiles> find) {
        found = new Lazy<>(find);
    }

    /** See {@link Sources#chart} for the ways to name one. */
    static ChartFiles find(
            Sources sources, Fetcher fetcher, Mappings mappings, String repository, String name, String version) {
        if (repository.matches("(@|alias:)[^/]+")) {
            String url = new HelmSettings(fetcher).urlOf(repository.replaceFirst("@|alias:", ""));
            return find(sources, fetcher, mappings, url, name, version);
        }
        boolean whole = name.contains("://");
        if (repository.isEmpty() && !whole) {
            String[] parts = name.split("/", 2);
            if (parts.length < 2 || parts[0].isEmpty() || parts[0].startsWith(".")) {
                throw new StowageException("there is no chart at " + name, "Correct the path, or name its repository.");
            }
            return find(sources, fetcher, mappings, "@" + parts[0], parts[1], version);
        }
        Location home = fetcher.admit(whole ? name : repository);
        Location named = whole ? home : home.child(name);
        Location chart = named.withoutVersion();
        String wanted = versionOf(named, version);
        return mappings.named(chart, wanted).map(sources::localChart).orElseGet(() -> {
            if (chart.isOci()) {
                return new OciRepository(fetcher, chart).chart(wanted);
            }
            if (!chart.isHttp()) {
                throw new StowageException(
                        "cannot fetch a chart from " + home + ": only http, https and oci URLs are supported",
                        "Map it with --source " + home + "=DIR.");
            }
            ChartRepository server = new ChartRepository(fetcher, home);
            try {
                return whole ? server.archive() : server.chart(name, wanted);
            } catch (MissingSourceException e) {
                throw whole
                        ? e
                        : new MissingSourceException(
                                home.toString(), ("the chart " + name + " " + wanted).strip() + " of " + home);
            }
        });
    }

    private static String versionOf(Location named, String version) {
        String inUrl = named.version();
        if (!inUrl.isEmpty()
                && !inUrl.contains(":")
                && !version.isEmpty()
                && !inUrl.replace('_', '+').equals(version)) {
            throw new StowageException(
                    named + " names one version, but " + version + " is asked for", "Give only one of them.");
        }
        return inUrl.isEmpty() ? version : inUrl;
    }

    @Override
    public String digest() {
        return found.get().digest();
    }

    @Override
    public Path folder() {
        return found.get().folder();
    }

    @Override
    public Origin originOf(String file) {
        return found.get().originOf(file);
    }
}
