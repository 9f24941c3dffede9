package dev.stowage.schema;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelErrorCode;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableAst;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelParser;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.stowage.manifest.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Evaluates {@code x-kubernetes-validations}. The interpreter is loaded with this class, when an object first meets a
 * rule. A rule that cannot be evaluated here, such as one that calls a function only Kubernetes has, passes.
 */
final class CelRules {
    private static final CelOptions OPTIONS = CelOptions.current()
            .enableOptionalSyntax(true)
            .enablePrattParser(true)
            .enableReservedIds(false)
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(1_000_000)
            .build();
    private static final CelParser PARSER = CelParserFactory.standardCelParserBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addLibraries(CelExtensions.optional(), CelExtensions.comprehensions())
            .build();
    private static final CelRuntime RUNTIME = CelRuntimeFactory.plannerRuntimeBuilder()
            .setOptions(OPTIONS)
            .addLibraries(
                    CelExtensions.optional(),
                    CelExtensions.strings(),
                    CelExtensions.sets(),
                    CelExtensions.comprehensions())
            .build();
    private static final Map<String, Optional<Compiled>> COMPILED = new ConcurrentHashMap<>();

    private record Compiled(CelRuntime.Program program, boolean usesOldSelf) {}

    private CelRules() {}

    static List<Violation> check(
            JsonNode value, @Nullable JsonNode old, Schema schema, FieldPath path, boolean unchanged) {
        List<Violation> violations = new ArrayList<>();
        Map<String, Object> plain = Map.of("self", CelValues.of(value, schema, false));
        for (JsonNode rule : schema.json().path(Schema.RULES)) {
            Compiled compiled = COMPILED.computeIfAbsent(Json.text(rule, "rule"), CelRules::compile)
                    .orElse(null);
            boolean optional = Json.isTrue(rule, "optionalOldSelf");
            if (compiled == null || (compiled.usesOldSelf() && old == null && !optional)) {
                continue;
            }
            try {
                var variables = compiled.usesOldSelf() ? transition(value, old, schema, optional) : plain;
                if (compiled.program().eval(variables) instanceof Boolean holds && !holds) {
                    violations.add(new Violation(path, describe(rule), unchanged && !compiled.usesOldSelf()));
                }
            } catch (CelEvaluationException e) {
                // The server rejects a rule that fails, and never ratchets that.
                if (isMissingValue(e)) {
                    violations.add(new Violation(path, "lacks a value that a rule reads: " + describe(rule), false));
                }
            }
        }
        return violations;
    }

    private static Map<String, Object> transition(
            JsonNode value, @Nullable JsonNode old, Schema schema, boolean optional) {
        Map<String, Object> variables = new HashMap<>(Map.of("self", CelValues.of(value, schema, true)));
        Optional<Object> before = Optional.ofNullable(old).map(present -> CelValues.of(present, schema, true));
        variables.put("oldSelf", optional ? before : before.orElseThrow());
        return variables;
    }

    private static boolean isMissingValue(CelEvaluationException e) {
        return e.getErrorCode() == CelErrorCode.INDEX_OUT_OF_BOUNDS
                || (e.getErrorCode() == CelErrorCode.ATTRIBUTE_NOT_FOUND
                        && String.valueOf(e.getMessage()).contains("is not present in map"));
    }

    private static String describe(JsonNode rule) {
        return Json.text(rule, "message").isBlank()
                ? "must satisfy " + Constraints.quote(rule.path("rule"))
                : Constraints.quote(rule.path("message"));
    }

    private static Optional<Compiled> compile(String rule) {
        try {
            CelAbstractSyntaxTree tree = PARSER.parse(rule).getAst();
            boolean usesOldSelf = CelNavigableAst.fromAst(tree)
                    .getRoot()
                    .allNodes()
                    .anyMatch(node -> node.getKind() == CelExpr.ExprKind.Kind.IDENT
                            && node.expr().ident().name().equals("oldSelf"));
            return Optional.of(new Compiled(RUNTIME.createProgram(tree), usesOldSelf));
        } catch (CelValidationException | CelEvaluationException _) {
            return Optional.empty();
        }
    }
}
