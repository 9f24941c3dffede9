package dev.stowage.read.kluctl.jinja;

import dev.stowage.read.kluctl.jinja.Expressions.Expression;
import dev.stowage.read.kluctl.jinja.Statements.Statement;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code include}, {@code import} and {@code from} tags. */
final class Imports {
    private Imports() {}

    static Expression include(Tokens tokens) {
        Expression names = new Expressions(tokens).conditional();
        boolean optional = tokens.accept("ignore") && tokens.accept("missing");
        boolean shares = sharesNames(tokens, true);
        return scope -> {
            Object wanted = names.evaluate(scope);
            List<?> candidates = wanted instanceof List<?> list ? list : List.of(wanted);
            Optional<Path> found = candidates.stream()
                    .flatMap(name -> scope.find(Python.str(name)).stream())
                    .findFirst();
            if (found.isEmpty() && optional) {
                return "";
            }
            Path file = found.orElseGet(() -> scope.require(Python.str(wanted)));
            return scope.run().render(file, start(scope, shares)).text();
        };
    }

    static Statement module(Tokens tokens) {
        Expression template = new Expressions(tokens).conditional();
        tokens.expect("as");
        String alias = tokens.name();
        boolean shares = sharesNames(tokens, false);
        return (scope, _) -> scope.names().put(alias, load(template, scope, shares));
    }

    static Statement names(Tokens tokens) {
        Expression template = new Expressions(tokens).conditional();
        tokens.expect("import");
        Map<String, String> byAlias = new LinkedHashMap<>();
        do {
            String name = tokens.name();
            byAlias.put(tokens.accept("as") ? tokens.name() : name, name);
        } while (tokens.accept(","));
        boolean shares = sharesNames(tokens, false);
        return (scope, _) -> {
            Python.Namespace module = load(template, scope, shares);
            byAlias.forEach((alias, name) -> scope.names().put(alias, Members.attribute(module, name)));
        };
    }

    private static Python.Namespace load(Expression template, Scope scope, boolean shares) {
        Scope module = start(scope, shares);
        var _ = scope.run().render(scope.require(Python.str(template.evaluate(scope))), module);
        return new Python.Namespace(module.names());
    }

    private static Scope start(Scope scope, boolean shares) {
        return (shares ? scope : scope.run().globals(scope.file())).child();
    }

    private static boolean sharesNames(Tokens tokens, boolean fallback) {
        if (!tokens.isAt("with", "without")) {
            return fallback;
        }
        boolean with = tokens.next().equals("with");
        tokens.expect("context");
        return with;
    }
}
