package dev.stowage.crd;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Crd;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.YamlWriter;
import dev.stowage.programs.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.node.ObjectNode;

/** The last gate before a change that harms objects: it must be allowed, and the objects must be on disk. */
record Backup(Path folder, Predicate<Finding> allowed, Consumer<Finding> notes) {

    /** Throws unless every refusal among the findings is allowed. */
    void clear(Cluster cluster, Crd live, Verdict verdict, List<Finding> findings) {
        for (Finding finding : findings) {
            if (finding.blocks() && !allowed.test(finding)) {
                throw new Stopped(finding);
            }
        }
        Finding first = findings.stream().filter(Finding::blocks).findFirst().orElse(null);
        if (first == null) {
            return;
        }
        String message = verdict.isComplete()
                ? "the affected objects are saved in " + save(cluster, live, verdict)
                : "its objects could not be listed, so none was saved";
        notes.accept(new Finding(
                first.rule(), Finding.Severity.WARNING, "", first.object(), first.origin(), message, List.of(), ""));
    }

    /** An object is saved in each version that it was judged in, as each may show other fields. */
    private Path save(Cluster cluster, Crd live, Verdict verdict) {
        String time = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString().replace(":", "");
        try {
            // A temporary file is private from the start, and never takes the place of an earlier one.
            Path file = Files.createTempFile(Workspace.createPrivate(folder), live.name() + "-" + time + "-", ".yaml");
            try (Writer out = Files.newBufferedWriter(file)) {
                for (String version : verdict.versionsRead()) {
                    Instances instances = new Instances(cluster, live, version);
                    instances.each(object -> {
                        if (verdict.harms(instances.id(object))) {
                            write(object, out);
                        }
                    });
                }
            }
            try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            return file;
        } catch (UncheckedIOException e) {
            throw StowageException.io("save objects in " + folder, new IOException(e.getMessage(), e));
        } catch (IOException e) {
            throw StowageException.io("save objects in " + folder, e);
        }
    }

    /** Without what would keep it from being applied again. */
    private static void write(ObjectNode object, Writer out) {
        Json.ensure(object, "metadata").remove(List.of("managedFields", "resourceVersion", "uid"));
        try {
            out.write("---\n" + YamlWriter.write(object));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A refusal that came only once the run had begun to write. */
    private static final class Stopped extends StowageException {
        private final transient Finding finding;

        Stopped(Finding finding) {
            super(finding.message() + "\n" + String.join("\n", finding.evidence()), finding.remedy());
            this.finding = finding;
        }

        @Override
        public Finding toFinding() {
            return finding.as(Finding.Severity.ERROR);
        }
    }
}
