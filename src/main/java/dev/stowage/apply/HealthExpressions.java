package dev.stowage.apply;

import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.parser.CelParserFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntimeFactory;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import java.util.Map;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** Judges health by a unit's own CEL expressions. Loaded only when one is met. */
final class HealthExpressions {
    private static final CelOptions OPTIONS =
            CelOptions.current().enableHeterogeneousNumericComparisons(true).build();

    private HealthExpressions() {}

    static Health evaluate(Hints.HealthCheck check, JsonNode object) {
        Map<String, Object> fields = Json.MAPPER
                .readerFor(new TypeReference<Map<String, Object>>() {})
                .with(DeserializationFeature.USE_LONG_FOR_INTS)
                .readValue(object);
        try {
            if (holds(check.inProgress(), fields)) {
                return Health.progressing(check.inProgress());
            }
            if (holds(check.failed(), fields)) {
                return Health.failed(check.failed());
            }
            return holds(check.current(), fields) ? Health.READY : Health.progressing("not yet " + check.current());
        } catch (CelValidationException e) {
            return Health.failed("its health check is not valid CEL: " + e.getMessage());
        } catch (CelEvaluationException e) {
            // Usually a status that is not there yet.
            return Health.progressing(String.valueOf(e.getMessage()));
        }
    }

    private static boolean holds(String expression, Map<String, Object> fields)
            throws CelValidationException, CelEvaluationException {
        if (expression.isBlank()) {
            return false;
        }
        var parser = CelParserFactory.standardCelParserBuilder()
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .build();
        var runtime =
                CelRuntimeFactory.plannerRuntimeBuilder().setOptions(OPTIONS).build();
        return runtime.createProgram(parser.parse(expression).getAst()).eval(fields) instanceof Boolean result
                && result;
    }
}
