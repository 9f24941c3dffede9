package dev.stowage.read.kluctl.jinja;

import dev.stowage.read.kluctl.jinja.Expressions.Expression;
import dev.stowage.read.kluctl.jinja.Statements.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The {@code macro} and {@code call} blocks. */
final class Macros {
    private Macros() {}

    static Statement definition(Tokens tokens, Statement body) {
        String name = tokens.name();
        Expression macro = macro(tokens, body);
        return (scope, _) -> scope.names().put(name, macro.evaluate(scope));
    }

    static Expression callBlock(Tokens tokens, Statement body) {
        Expression caller = macro(tokens, body);
        List<String> path = new ArrayList<>();
        do {
            path.add(tokens.name());
        } while (tokens.accept("."));
        Function<Scope, Call> arguments = new Expressions(tokens).arguments();
        return scope -> {
            Object callee = scope.get(path.getFirst());
            for (String step : path.subList(1, path.size())) {
                callee = Members.attribute(callee, step);
            }
            Call call = arguments.apply(scope);
            call.named().put("caller", caller.evaluate(scope));
            return Python.callable(callee).call(call);
        };
    }

    /** A macro sees the names around its definition, not those around its call. */
    private static Expression macro(Tokens tokens, Statement body) {
        Expressions parser = new Expressions(tokens);
        List<Map.Entry<String, Expression>> parameters = !tokens.accept("(")
                ? List.of()
                : parser.separated(")", () -> {
                    String name = tokens.name();
                    return Map.entry(
                            name,
                            tokens.accept("=") ? parser.conditional() : _ -> new Python.Undefined(name, List.of()));
                });
        return home -> (Python.Callable) call -> {
            Scope scope = home.child();
            Map<Object, Object> extra = new LinkedHashMap<>(call.named());
            for (int i = 0; i < parameters.size(); i++) {
                String name = parameters.get(i).getKey();
                Object given = i < call.positional().size() ? call.positional().get(i) : extra.remove(name);
                scope.names()
                        .put(
                                name,
                                given != null
                                        ? given
                                        : parameters.get(i).getValue().evaluate(scope));
            }
            Optional.ofNullable(extra.remove("caller"))
                    .ifPresent(caller -> scope.names().put("caller", caller));
            scope.names()
                    .put(
                            "varargs",
                            new Python.Tuple(call.after(parameters.size()).positional()));
            scope.names().put("kwargs", extra);
            return scope.run().run(body, scope).text();
        };
    }
}
