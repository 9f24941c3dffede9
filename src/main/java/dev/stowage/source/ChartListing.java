package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The files that Helm would load from a folder, following links as it does.
 *
 * @param files relative to the folder
 * @param whole whether the folder holds nothing else, so that it can be used as it is
 */
record ChartListing(SortedSet<String> files, boolean whole) {

    /** Shows {@code admit} each file and folder before it is read. */
    static ChartListing of(Path root, HelmIgnore ignore, Consumer<Path> admit) {
        Walk walk = new Walk(root, ignore, admit);
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
        } catch (FileSystemLoopException e) {
            throw new StowageException(Origin.of(Path.of(e.getFile())), "the link leads in a circle", "Remove it.");
        } catch (IOException e) {
            throw StowageException.io("read the chart " + Origin.of(root), e);
        }
        return new ChartListing(walk.files, walk.whole && !ignore.hasNegation());
    }

    private static final class Walk extends SimpleFileVisitor<Path> {
        private final Path root;
        private final HelmIgnore ignore;
        private final Consumer<Path> admit;
        private final Archive.Budget budget = new Archive.Budget();
        private final Origin origin;
        private final SortedSet<String> files = new TreeSet<>();
        private boolean whole = true;

        Walk(Path root, HelmIgnore ignore, Consumer<Path> admit) {
            this.root = root;
            this.ignore = ignore;
            this.admit = admit;
            this.origin = Origin.of(root);
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(root) || takes(folder, attributes)
                    ? FileVisitResult.CONTINUE
                    : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (takes(file, attributes)) {
                if (!attributes.isRegularFile()) {
                    throw new StowageException(
                            Origin.of(file),
                            attributes.isSymbolicLink() ? "the link leads nowhere" : "it is not a regular file",
                            "Remove it, or list it in " + HelmIgnore.FILE + ".");
                }
                files.add(root.relativize(file).toString());
            }
            return FileVisitResult.CONTINUE;
        }

        private boolean takes(Path path, BasicFileAttributes attributes) {
            Path relative = root.relativize(path);
            if (ignore.ignores(relative, attributes.isDirectory())) {
                whole &= relative.toString().equals(HelmIgnore.FILE);
                return false;
            }
            admit.accept(path);
            budget.spend(attributes.size(), origin);
            return true;
        }
    }
}
