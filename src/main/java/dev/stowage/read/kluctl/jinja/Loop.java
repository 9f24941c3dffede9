package dev.stowage.read.kluctl.jinja;

import dev.stowage.read.kluctl.jinja.Expressions.Expression;
import dev.stowage.read.kluctl.jinja.Statements.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A {@code for} block. Each pass has a scope of its own. */
record Loop(List<String> targets, Expression source, Expression condition, Statement body, Statement otherwise)
        implements Statement {

    /** Leaves the body at {@code break} or {@code continue}. */
    static final class Jump extends RuntimeException {
        private final boolean ends;

        Jump(boolean ends) {
            super(null, null, false, false);
            this.ends = ends;
        }
    }

    @Override
    public void run(Scope scope, Output out) {
        List<Object> items = Python.items(source.evaluate(scope)).stream()
                .filter(item -> Python.isTrue(condition.evaluate(bind(scope, item))))
                .toList();
        boolean completed = false;
        for (int i = 0; i < items.size(); i++) {
            Scope pass = bind(scope, items.get(i));
            pass.names().put("loop", state(items, i));
            try {
                body.run(pass, out);
                completed = true;
            } catch (Jump jump) {
                if (jump.ends) {
                    break;
                }
            }
        }
        // Jinja2 counts only the passes that reach the end of the body.
        if (!completed) {
            otherwise.run(scope.child(), out);
        }
    }

    private Scope bind(Scope scope, Object item) {
        scope.run().step();
        Scope pass = scope.child();
        pass.assign(targets, item);
        return pass;
    }

    private static Python.Namespace state(List<Object> items, int index) {
        long left = items.size() - index - 1L;
        Python.Callable cycle =
                call -> call.get(index % Math.max(1, call.positional().size()), "values");
        Map<String, Object> state = new HashMap<>(Map.of(
                "index0",
                (long) index,
                "index",
                index + 1L,
                "revindex0",
                left,
                "revindex",
                left + 1,
                "first",
                index == 0,
                "last",
                left == 0,
                "length",
                (long) items.size(),
                "cycle",
                cycle));
        if (index > 0) {
            state.put("previtem", items.get(index - 1));
        }
        if (left > 0) {
            state.put("nextitem", items.get(index + 1));
        }
        return new Python.Namespace(state);
    }
}
