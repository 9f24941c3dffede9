package dev.stowage.check;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Yaml;
import dev.stowage.read.Fields;
import dev.stowage.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The findings that a repository has decided to live with. */
record Silences(List<Silence> entries) {
    static final String FILE = ".stowage-check.yaml";

    /** An empty object or unit stands for any. */
    record Silence(String rule, String object, String unit) {
        boolean covers(Finding finding) {
            ObjectId about = finding.object();
            return rule.equals(finding.rule())
                    && (unit.isEmpty() || unit.equals(finding.unit()))
                    && (object.isEmpty() || (about != null && about.isCalled(object)));
        }
    }

    /** From the working folder, and from each folder between a path and the root of its checkout. */
    static Silences near(List<Path> paths) {
        Stream<Path> above = paths.stream().flatMap(path -> {
            Path root = Sources.checkoutOf(path);
            Path start = path.toAbsolutePath().normalize();
            Path top = Files.exists(root.resolve(".git")) ? root : Path.of("").toAbsolutePath();
            return Stream.concat(
                    Stream.of(root),
                    Stream.iterate(start, folder -> folder != null && folder.startsWith(top), Path::getParent));
        });
        return new Silences(Stream.concat(Stream.of(Path.of("").toAbsolutePath()), above)
                .distinct()
                .map(folder -> folder.resolve(FILE))
                .filter(Files::isRegularFile)
                .flatMap(file -> Yaml.documents(file).stream())
                .flatMap(
                        document -> Fields.of(document).requireKeys(List.of("silence")).get("silence").items().stream())
                .map(Silences::read)
                .toList());
    }

    boolean covers(Finding finding) {
        return entries.stream().anyMatch(entry -> entry.covers(finding));
    }

    private static Silence read(Fields entry) {
        String rule = entry.requireKeys(List.of("rule", "object", "unit", "reason"))
                .get("rule")
                .text();
        if (List.of("", "error", "internal").contains(rule)) {
            throw entry.fault(
                    rule.isEmpty() ? "the entry names no rule" : "a failure to read the input cannot be silenced",
                    "Give the name of a rule, as it follows 'refusal' or 'warning' in the report.");
        }
        return new Silence(rule, entry.get("object").text(), entry.get("unit").text());
    }
}
