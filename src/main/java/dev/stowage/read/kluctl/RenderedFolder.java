package dev.stowage.read.kluctl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Manifests;
import dev.stowage.manifest.Origin;
import dev.stowage.programs.Workspace;
import dev.stowage.read.gitops.Folders;
import dev.stowage.read.gitops.IgnoreFiles;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * An item's files after templating, in a private tree that all items of its repository share: one item's kustomization
 * may build on another's.
 */
final class RenderedFolder {
    private static final Set<String> SKIPPED =
            Set.of(".sops.yaml", ".helm-charts", ".kluctl.yaml", ".kluctl.yml", ".templateignore");

    private final Item item;
    private final Path tree;
    private final Path folder;
    private final Templates templates;
    private final Checkout checkout;
    private final IgnoreFiles ignore;
    private final Digest contents = new Digest();
    private final List<Path> files = new ArrayList<>();
    private final List<HelmChart> charts = new ArrayList<>();
    private final String digest;

    RenderedFolder(Item item, Path tree, Path folder, Templates templates) {
        this.item = item;
        this.tree = tree;
        this.folder = Workspace.createPrivate(folder);
        this.templates = templates;
        this.checkout = new Checkout(item.scope().root(), "");
        this.ignore = new IgnoreFiles(checkout, ".templateignore");
        renderFolder(item.scope().folder(), folder, new HashSet<>());
        files.stream()
                .filter(file -> isNamed(file, "helm-chart"))
                .forEach(file -> charts.add(
                        new HelmChart(file, sourceOf(file), item.scope().root(), templates)));
        this.digest = contents.finish();
    }

    Item item() {
        return item;
    }

    Path tree() {
        return tree;
    }

    Path folder() {
        return folder;
    }

    String digest() {
        return digest;
    }

    List<HelmChart> charts() {
        return charts;
    }

    boolean hasFiles() {
        return files.stream().anyMatch(Manifests::isManifestFile);
    }

    /** What a folder without a kustomization deploys: its YAML files, with each chart's output in its place. */
    List<String> resources() {
        boolean recursive = item.is("recursive");
        List<String> resources = new ArrayList<>();
        for (Path file : files) {
            if (recursive && isNamed(file, "kustomization")) {
                throw item.settings()
                        .get("recursive")
                        .fault("recursive cannot be used with " + folder.relativize(file), "Remove one of them.");
            }
            if ((recursive || file.resolveSibling("").equals(folder))
                    && isNamed(file, ".*")
                    && !isNamed(file, "helm-values")) {
                Path resource = charts.stream()
                        .filter(chart -> chart.file().equals(file))
                        .map(HelmChart::output)
                        .findFirst()
                        .orElse(file);
                resources.add(folder.relativize(resource).toString());
            }
        }
        return resources.stream().distinct().toList();
    }

    private Path sourceOf(Path rendered) {
        return item.scope().folder().resolve(folder.relativize(rendered));
    }

    private void renderFolder(Path source, Path copy, Set<Path> above) {
        templates.copied(source, copy);
        // Charts are read where they lie, and a link may lead back to a folder above.
        if (Templates.yamlIn(source, "Chart").isPresent() || !above.add(Templates.real(source))) {
            return;
        }
        for (Path entry : Folders.walk(source, _ -> false)) {
            String name = String.valueOf(entry.getFileName());
            if (SKIPPED.contains(name)) {
                continue;
            }
            if (Files.isDirectory(Folders.contained(checkout, entry))) {
                renderFolder(entry, copy.resolve(name), above);
            } else if (Files.isRegularFile(entry)) {
                renderFile(entry, copy.resolve(name));
            }
        }
        above.remove(Templates.real(source));
    }

    private void renderFile(Path source, Path copy) {
        templates.copied(source, copy);
        byte[] bytes = Folders.bytes(source);
        String text = new String(bytes, UTF_8);
        boolean binary = !Manifests.isManifestFile(source) && text.indexOf(0) >= 0;
        if (!binary && !ignore.verdict(source).orElse(false)) {
            text = templates.render(source, item.scope(), Origin.of(copy).file());
            bytes = text.getBytes(UTF_8);
        }
        if (Encrypted.is(text)) {
            bytes = Encrypted.decrypt(text, source, templates.context());
        }
        contents.add(folder.relativize(copy).toString()).add(bytes);
        files.add(Workspace.write(copy, bytes));
    }

    private static boolean isNamed(Path file, String stem) {
        return String.valueOf(file.getFileName()).matches("(?i)" + stem + "\\.ya?ml");
    }
}
