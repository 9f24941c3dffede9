package dev.stowage.read.kluctl.jinja;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One template being rendered, with those it loads. Bounds the work that they may cause. */
final class Rendering {
    private static final int DEPTH = 100;
    private static final int STEPS = 10_000_000;

    private final Jinja jinja;
    private final Map<Path, Statements.Statement> parsed = new HashMap<>();
    private final Map<String, Object> converted = new HashMap<>();
    private int depth;
    private int steps;

    Rendering(Jinja jinja) {
        this.jinja = jinja;
    }

    Jinja jinja() {
        return jinja;
    }

    Scope globals(Path file) {
        return new Scope(this, file, null, new HashMap<>());
    }

    /** Kluctl's functions take precedence over variables of the same name, such as {@code images}. */
    @Nullable
    Object global(String name) {
        return converted.computeIfAbsent(name, _ -> {
            Object function = Functions.ALL.get(name);
            JsonNode variable = jinja.variables().get(name);
            return variable == null || Functions.KLUCTL.containsKey(name) ? function : Python.from(variable, true);
        });
    }

    <T> T guarded(Origin origin, Supplier<T> work) {
        try {
            return work.get();
        } catch (Fault fault) {
            throw fault.at(origin);
        } catch (StackOverflowError _) {
            throw new StowageException(
                    origin, "the template or its data nest too deeply", "Look for a value that contains itself.");
        }
    }

    Jinja.Rendered render(Path file, Scope scope) {
        return run(
                parsed.computeIfAbsent(file, _ -> Statements.compile(Text.read(file), Origin.of(file))),
                scope.in(file));
    }

    String render(String source, Origin origin, Scope scope) {
        return run(Statements.compile(source, origin), scope).text();
    }

    Jinja.Rendered run(Statements.Statement body, Scope scope) {
        if (++depth > DEPTH) {
            throw new Fault(
                    "templates and macros nest deeper than " + DEPTH + " levels",
                    "Look for one that loads or calls itself.");
        }
        Output output = new Output();
        body.run(scope, output);
        depth--;
        return output.finish();
    }

    void step() {
        if (++steps > STEPS) {
            throw new Fault("the template takes more than " + STEPS + " steps", "Shorten its loops.");
        }
    }
}
