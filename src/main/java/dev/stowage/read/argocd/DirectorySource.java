package dev.stowage.read.argocd;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.Glob;
import dev.stowage.read.gitops.UnsupportedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder of plain manifests, as Argo CD picks and reads them. */
record DirectorySource(Source source) {

    List<Manifest> objects() {
        Fields directory = source.fields().get("directory");
        source.application().checkKeys(directory, "recurse include exclude jsonnet");
        boolean recurse = directory.get("recurse").flag(false);
        Optional<Glob> include = glob(directory.get("include"));
        Optional<Glob> exclude = glob(directory.get("exclude"));
        List<Manifest> objects = new ArrayList<>();
        for (Path file : Folders.walk(source.folder(), _ -> recurse)) {
            Path relative = source.folder().relativize(file);
            if (relative.toString().matches("(?s).*\\.(ya?ml|json|jsonnet)")
                    && Files.isRegularFile(file)
                    && include.map(glob -> glob.matches(relative)).orElse(true)
                    && exclude.filter(glob -> glob.matches(relative)).isEmpty()) {
                objects.addAll(read(Folders.contained(source.checkout(), file)));
            }
        }
        return objects;
    }

    private static Optional<Glob> glob(Fields pattern) {
        return pattern.text().isEmpty() ? Optional.empty() : Optional.of(Glob.deep(pattern.text(), pattern));
    }

    private static List<Manifest> read(Path file) {
        if (file.toString().endsWith(".jsonnet")) {
            throw new UnsupportedException(
                    Origin.of(file, 1), "Jsonnet", "Run jsonnet beforehand and keep its output, or exclude the file.");
        }
        String text = Text.read(file);
        if (text.contains("+argocd:skip-file-rendering")) {
            return List.of();
        }
        try {
            return Manifests.parse(text, Origin.of(file));
        } catch (StowageException e) {
            // Values files and the like may lie among the manifests.
            if (Stream.of("apiVersion", "kind", "metadata")
                    .allMatch(key -> text.contains(key + ":") || text.contains(key + "\":"))) {
                throw e;
            }
            return List.of();
        }
    }
}
