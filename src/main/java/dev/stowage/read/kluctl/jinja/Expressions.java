package dev.stowage.read.kluctl.jinja;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Compiles Jinja2's expressions, with one method for each level of precedence, loosest first. */
final class Expressions {
    interface Expression {
        Object evaluate(Scope scope);
    }

    private final Tokens tokens;

    Expressions(Tokens tokens) {
        this.tokens = tokens;
    }

    static Expression parse(String source) {
        Tokens tokens = new Tokens(source);
        Expression whole = new Expressions(tokens).tuple();
        tokens.expect("");
        return whole;
    }

    Expression tuple() {
        Expression first = conditional();
        if (!tokens.isAt(",")) {
            return first;
        }
        List<Expression> items = new ArrayList<>(List.of(first));
        while (tokens.accept(",") && !tokens.isAt("", ")")) {
            items.add(conditional());
        }
        return scope -> new Python.Tuple(evaluate(items, scope));
    }

    Expression conditional() {
        Expression value = or();
        while (tokens.accept("if")) {
            Expression then = value;
            Expression condition = or();
            Expression otherwise = tokens.accept("else") ? conditional() : _ -> Python.Undefined.OMITTED;
            value = scope -> (Python.isTrue(condition.evaluate(scope)) ? then : otherwise).evaluate(scope);
        }
        return value;
    }

    Expression or() {
        return logic("or", true, () -> logic("and", false, this::not));
    }

    /** As in Python, the result is the operand that decides. */
    private Expression logic(String word, boolean decisive, Supplier<Expression> operand) {
        Expression value = operand.get();
        while (tokens.accept(word)) {
            Expression left = value;
            Expression right = operand.get();
            value = scope -> {
                Object first = left.evaluate(scope);
                return Python.isTrue(first) == decisive ? first : right.evaluate(scope);
            };
        }
        return value;
    }

    private Expression not() {
        if (!tokens.accept("not")) {
            return comparison();
        }
        Expression operand = not();
        return scope -> !Python.isTrue(operand.evaluate(scope));
    }

    private Expression comparison() {
        Expression first = arithmetic(0);
        List<Map.Entry<String, Expression>> chain = new ArrayList<>();
        while (tokens.isAt("==", "!=", "<", "<=", ">", ">=", "in")
                || (tokens.isAt("not") && tokens.peek(1).equals("in"))) {
            String operator = tokens.accept("not") ? "not " + tokens.next() : tokens.next();
            chain.add(Map.entry(operator, arithmetic(0)));
        }
        return chain.isEmpty()
                ? first
                : scope -> {
                    Object left = first.evaluate(scope);
                    for (var link : chain) {
                        Object right = link.getValue().evaluate(scope);
                        if (!Operators.holds(left, link.getKey(), right)) {
                            return false;
                        }
                        left = right;
                    }
                    return true;
                };
    }

    private Expression arithmetic(int level) {
        if (level == Operators.LEVELS.size()) {
            return filtered(unary());
        }
        Expression value = arithmetic(level + 1);
        while (Operators.LEVELS.get(level).contains(tokens.peek(0))) {
            Expression left = value;
            String operator = tokens.next();
            Expression right = arithmetic(level + 1);
            value = scope -> Operators.apply(left.evaluate(scope), operator, right.evaluate(scope));
        }
        return value;
    }

    private Expression unary() {
        if (!tokens.isAt("-", "+")) {
            return postfix(primary());
        }
        String sign = tokens.next();
        Expression operand = unary();
        return scope -> Operators.apply(0L, sign, operand.evaluate(scope));
    }

    Expression filtered(Expression input) {
        Expression value = input;
        while (tokens.isAt("|", "is")) {
            value = tokens.next().equals("|") ? filter(value) : test(value);
        }
        return value;
    }

    Expression filter(Expression input) {
        String name = tokens.name();
        Function<Scope, Call> arguments = arguments();
        return scope -> Filters.apply(name, input.evaluate(scope), arguments.apply(scope));
    }

    private Expression test(Expression input) {
        boolean negated = tokens.accept("not");
        String name = tokens.name();
        boolean bare = (tokens.isAtName() || tokens.isAtString() || tokens.isAtNumber() || tokens.isAt("[", "{"))
                && !tokens.isAt("else", "or", "and", "if", "is");
        Expression only = bare ? postfix(primary()) : null;
        Function<Scope, Call> arguments =
                only == null ? arguments() : scope -> new Call(scope, List.of(only.evaluate(scope)), Map.of());
        return scope -> Tests.holds(name, input.evaluate(scope), arguments.apply(scope)) != negated;
    }

    private Expression postfix(Expression start) {
        Expression value = start;
        while (tokens.isAt(".", "[", "(")) {
            Expression owner = value;
            if (tokens.accept(".")) {
                Object key = tokens.isAtNumber() ? tokens.number() : tokens.name();
                value = scope -> Members.attribute(owner.evaluate(scope), key);
            } else if (tokens.accept("[")) {
                value = subscript(owner);
            } else {
                Function<Scope, Call> arguments = arguments();
                value = scope -> Python.callable(owner.evaluate(scope)).call(arguments.apply(scope));
            }
        }
        return value;
    }

    private Expression subscript(Expression owner) {
        List<Expression> parts = new ArrayList<>();
        do {
            parts.add(tokens.isAt(":", "]") ? _ -> Python.NONE : conditional());
        } while (parts.size() < 3 && tokens.accept(":"));
        tokens.expect("]");
        return scope -> parts.size() == 1
                ? Members.item(owner.evaluate(scope), parts.getFirst().evaluate(scope))
                : Members.slice(owner.evaluate(scope), evaluate(parts, scope));
    }

    /** An argument list in parentheses, if there is one. */
    Function<Scope, Call> arguments() {
        List<Consumer<Call>> arguments = tokens.accept("(") ? separated(")", this::argument) : List.of();
        return scope -> {
            Call call = new Call(scope, new ArrayList<>(), new LinkedHashMap<>());
            arguments.forEach(argument -> argument.accept(call));
            return call;
        };
    }

    private Consumer<Call> argument() {
        String prefix = tokens.isAt("*", "**") || tokens.peek(1).equals("=") ? tokens.next() : "";
        var _ = tokens.accept("=");
        Expression argument = conditional();
        return call -> {
            Object value = argument.evaluate(call.scope());
            switch (prefix) {
                case "" -> call.positional().add(value);
                case "*" -> call.positional().addAll(Python.items(value));
                case "**" ->
                    Python.dict(value).forEach((key, item) -> call.named().put(Python.str(key), item));
                default -> call.named().put(prefix, value);
            }
        };
    }

    private Expression primary() {
        if (tokens.accept("(")) {
            Expression inner = tokens.isAt(")") ? _ -> new Python.Tuple(List.of()) : tuple();
            tokens.expect(")");
            return inner;
        }
        if (tokens.accept("[")) {
            List<Expression> items = separated("]", this::conditional);
            return scope -> evaluate(items, scope);
        }
        return tokens.accept("{") ? dict() : atom();
    }

    private Expression dict() {
        List<Map.Entry<Expression, Expression>> entries = separated("}", () -> {
            Expression key = conditional();
            tokens.expect(":");
            return Map.entry(key, conditional());
        });
        return scope -> {
            Map<Object, Object> dict = new LinkedHashMap<>();
            entries.forEach(entry -> dict.put(
                    Python.defined(entry.getKey().evaluate(scope)),
                    entry.getValue().evaluate(scope)));
            return dict;
        };
    }

    private Expression atom() {
        if (tokens.isAtName()) {
            String name = tokens.next();
            return switch (name) {
                case "true", "True" -> _ -> true;
                case "false", "False" -> _ -> false;
                case "none", "None" -> _ -> Python.NONE;
                default -> scope -> scope.get(name);
            };
        }
        if (!tokens.isAtNumber() && !tokens.isAtString()) {
            throw tokens.unexpected("a value");
        }
        StringBuilder adjacent = new StringBuilder();
        boolean text = tokens.isAtString();
        while (tokens.isAtString()) {
            adjacent.append(tokens.string());
        }
        Object constant = text ? adjacent.toString() : tokens.number();
        return _ -> constant;
    }

    /** Items with commas between them, and perhaps after the last. */
    <T> List<T> separated(String closing, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!tokens.accept(closing)) {
            items.add(item.get());
            if (!tokens.isAt(closing) && !tokens.accept(",")) {
                throw tokens.unexpected(closing.isEmpty() ? "','" : "',' or '" + closing + "'");
            }
        }
        return items;
    }

    private static List<Object> evaluate(List<Expression> items, Scope scope) {
        return items.stream().map(item -> item.evaluate(scope)).collect(Collectors.toCollection(ArrayList::new));
    }
}
