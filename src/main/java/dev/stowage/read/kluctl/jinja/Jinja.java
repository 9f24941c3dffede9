package dev.stowage.read.kluctl.jinja;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Text;
import dev.stowage.source.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Renders templates with a set of variables. An undefined name is an error with its file and line.
 *
 * @param root no template outside it is read
 * @param searchPath where templates are looked for, in order
 */
public record Jinja(ObjectNode variables, Path root, List<Path> searchPath, Host host) {
    /** What templates can ask of the run. */
    public interface Host {
        void print(String message, Origin origin);

        String latestCommit(Path file);

        /** Text that stands for an image until the object around it is known. */
        String image(String name);
    }

    /**
     * A template's output.
     *
     * @param lines for each of its lines, the template's line that gave it; empty if they are the same
     */
    public record Rendered(String text, List<Integer> lines) {}

    public Rendered render(Path file) {
        String source = Text.read(file);
        if (!Syntax.isTemplate(source)) {
            return new Rendered(Syntax.normalize(source), List.of());
        }
        Rendering run = new Rendering(this);
        return run.guarded(
                Origin.of(file), () -> run.render(file, run.globals(file).child()));
    }

    public String render(String source, Origin origin) {
        if (!Syntax.isTemplate(source)) {
            return source;
        }
        Rendering run = new Rendering(this);
        return run.guarded(
                origin,
                () -> run.render(source, origin, run.globals(root.resolve("-")).child()));
    }

    /** Evaluates a bare expression, as in {@code when}. */
    public boolean holds(String condition, Origin origin) {
        Rendering run = new Rendering(this);
        return run.guarded(
                origin, () -> Python.isTrue(Expressions.parse(condition).evaluate(run.globals(root.resolve("-")))));
    }

    /** The file that a template name means. A name that starts with {@code ./} or {@code ../} is taken from a folder. */
    public Optional<Path> find(String name, Path from) {
        boolean relative = name.startsWith("./") || name.startsWith("../");
        return (relative ? Stream.of(from) : searchPath.stream())
                .map(folder -> folder.resolve(name.replaceFirst("^/+", "")).normalize())
                .filter(Files::isRegularFile)
                .findFirst()
                .map(file ->
                        new Checkout(root, "").resolve(root.relativize(file).toString(), Origin.of(file)));
    }
}
