package dev.stowage.read.kluctl.jinja;

import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.parse.ExpressionToken;
import com.hubspot.jinjava.tree.parse.TextToken;
import dev.stowage.manifest.Origin;
import dev.stowage.read.kluctl.jinja.Expressions.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Compiles a template's text, expressions and tags. */
final class Statements {
    interface Statement {
        void run(Scope scope, Output out);
    }

    /** The part of a block from its own tag, or from an {@code elif} or {@code else}, up to the next. */
    private record Branch(TagNode tag, List<Node> body) {}

    private final Origin template;
    private int loops;

    private Statements(Origin template) {
        this.template = template;
    }

    static Statement compile(String source, Origin origin) {
        return new Statements(origin).block(Syntax.parse(source, origin).getChildren());
    }

    private Statement block(List<Node> nodes) {
        List<Statement> statements = nodes.stream().map(this::located).toList();
        return (scope, out) -> statements.forEach(statement -> statement.run(scope, out));
    }

    private Statement located(Node node) {
        Statement statement = at(node, () -> statement(node));
        return (scope, out) -> {
            try {
                scope.run().step();
                statement.run(scope, out);
            } catch (Fault fault) {
                throw fault.at(Syntax.within(template, lineOf(node)));
            }
        };
    }

    private <T> T at(Node node, Supplier<T> work) {
        try {
            return work.get();
        } catch (Fault fault) {
            throw fault.at(Syntax.within(template, lineOf(node)));
        }
    }

    private Statement statement(Node node) {
        int line = lineOf(node);
        if (node.getMaster() instanceof TextToken token) {
            String text = token.output();
            int first = line
                    + newlines(token.getImage()
                            .substring(0, Math.max(0, token.getImage().indexOf(text))));
            return (_, out) -> out.write(text, first, true);
        }
        if (node.getMaster() instanceof ExpressionToken token) {
            return print(Expressions.parse(token.getExpr()), line);
        }
        TagNode tag = (TagNode) node;
        Tokens tokens = new Tokens(tag.getHelpers());
        Statement statement = switch (tag.getName()) {
            case "if" -> choice(branches(tag));
            case "for" -> loop(tokens, branches(tag));
            case "break", "continue" -> jump(tag.getName());
            case "set" -> assignment(tokens, tag);
            case "with" -> with(tokens, block(tag.getChildren()));
            case "filter" -> {
                Expressions parser = new Expressions(tokens);
                yield print(parser.filtered(parser.filter(captured(tag))), line);
            }
            case "macro" -> Macros.definition(tokens, detached(tag));
            case "call" -> print(Macros.callBlock(tokens, detached(tag)), line);
            case "include" -> print(Imports.include(tokens), line);
            case "import" -> Imports.module(tokens);
            case "from" -> Imports.names(tokens);
            case "else", "elif" -> throw new Fault("this " + tag.getName() + " belongs to no if");
            default -> throw Fault.unknown("tag", tag.getName(), List.of());
        };
        if (!tag.getName().equals("if")) {
            tokens.expect("");
        }
        return statement;
    }

    private static Statement print(Expression value, int line) {
        return (scope, out) -> out.write(Python.str(value.evaluate(scope)), line, false);
    }

    private Statement choice(List<Branch> branches) {
        List<Map.Entry<Predicate<Scope>, Statement>> choices = new ArrayList<>();
        for (Branch branch : branches) {
            TagNode tag = branch.tag();
            Expression condition = at(tag, () -> {
                if (!tag.getName().equals("else")) {
                    return Expressions.parse(tag.getHelpers());
                }
                new Tokens(tag.getHelpers()).expect("");
                return _ -> true;
            });
            choices.add(Map.entry(
                    scope -> at(tag, () -> Python.isTrue(condition.evaluate(scope))), block(branch.body())));
        }
        return (scope, out) -> choices.stream()
                .filter(choice -> choice.getKey().test(scope))
                .findFirst()
                .ifPresent(choice -> choice.getValue().run(scope, out));
    }

    private Statement loop(Tokens tokens, List<Branch> branches) {
        List<String> targets = tokens.names();
        tokens.expect("in");
        Expressions parser = new Expressions(tokens);
        Expression items = parser.or();
        Expression condition = tokens.accept("if") ? parser.conditional() : _ -> true;
        loops++;
        Statement body = block(branches.getFirst().body());
        loops--;
        return new Loop(
                targets,
                items,
                condition,
                body,
                block(branches.size() > 1 ? branches.getLast().body() : List.of()));
    }

    private Statement jump(String word) {
        if (loops == 0) {
            throw new Fault(word + " stands outside a loop");
        }
        return (_, _) -> {
            throw new Loop.Jump(word.equals("break"));
        };
    }

    private Statement assignment(Tokens tokens, TagNode tag) {
        List<String> targets = tokens.names();
        String attribute = tokens.accept(".") ? tokens.name() : "";
        Expressions parser = new Expressions(tokens);
        Expression value = tokens.accept("=") ? parser.tuple() : parser.filtered(captured(tag));
        return (scope, _) -> {
            if (attribute.isEmpty()) {
                scope.assign(targets, value.evaluate(scope));
            } else if (scope.get(targets.getFirst()) instanceof Python.Namespace namespace) {
                namespace.members().put(attribute, value.evaluate(scope));
            } else {
                throw new Fault("only a namespace() has attributes that can be set", "For a dict, use update_dict.");
            }
        };
    }

    private static Statement with(Tokens tokens, Statement body) {
        Expressions parser = new Expressions(tokens);
        List<Map.Entry<List<String>, Expression>> bindings = parser.separated("", () -> {
            List<String> targets = tokens.names();
            tokens.expect("=");
            return Map.entry(targets, parser.conditional());
        });
        return (scope, out) -> {
            Scope inner = scope.child();
            bindings.forEach(
                    binding -> inner.assign(binding.getKey(), binding.getValue().evaluate(scope)));
            body.run(inner, out);
        };
    }

    private Expression captured(TagNode tag) {
        Statement body = block(tag.getChildren());
        return scope -> scope.run().run(body, scope.child()).text();
    }

    /** A macro's body is outside any loop, wherever it is written. */
    private Statement detached(TagNode tag) {
        return new Statements(template).block(tag.getChildren());
    }

    private static List<Branch> branches(TagNode tag) {
        List<Branch> branches = new ArrayList<>(List.of(new Branch(tag, new ArrayList<>())));
        for (Node child : tag.getChildren()) {
            if (child instanceof TagNode next
                    && (next.getName().equals("else")
                            || (next.getName().equals("elif") && tag.getName().equals("if")))) {
                branches.add(new Branch(next, new ArrayList<>()));
            } else {
                branches.getLast().body().add(child);
            }
        }
        return branches;
    }

    /** jinjava gives the line where a node ends. */
    private static int lineOf(Node node) {
        return node.getLineNumber() - newlines(node.getMaster().getImage());
    }

    private static int newlines(String text) {
        return (int) text.chars().filter(c -> c == '\n').count();
    }
}
