package dev.stowage.read.argocd;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.stowage.manifest.Json;
import dev.stowage.read.Fields;
import dev.stowage.read.gitops.UnsupportedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import tools.jackson.databind.JsonNode;

/** Finds the fields of an object that a jq path expression selects. */
final class JqPaths {
    /** The jq library has its own generation of Jackson. */
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private static final Scope BUILT_IN = Scope.newEmptyScope();

    /** A path needs none of these, and each can run for ever. */
    private static final Pattern LOOP = Pattern.compile("(?<![.\\w\"])(def|repeat|while|until|range|recurse)\\b");

    static {
        BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_6, BUILT_IN);
    }

    private JqPaths() {}

    static List<String> pointers(Fields expression, JsonNode object) {
        if (LOOP.matcher(expression.text().replaceAll("\"[^\"]*\"", "")).find()) {
            throw new UnsupportedException(expression.origin(), "a loop or function in a jq path", "Use jsonPointers.");
        }
        JsonQuery query;
        try {
            query = JsonQuery.compile("path(" + expression.text() + "\n)", Versions.JQ_1_6);
        } catch (JsonQueryException _) {
            throw expression.fault("'" + expression.text() + "' is not a jq expression", "Try it with jq.");
        }
        List<String> pointers = new ArrayList<>();
        try {
            query.apply(Scope.newChildScope(BUILT_IN), MAPPER.readTree(Json.bytes(object)), path -> {
                StringBuilder pointer = new StringBuilder();
                path.forEach(step -> pointer.append('/')
                        .append(step.asText().replace("~", "~0").replace("/", "~1")));
                pointers.add(pointer.toString());
            });
        } catch (IOException _) {
            // As in Argo CD, an expression that does not fit this object selects nothing in it.
            return List.of();
        }
        return pointers;
    }
}
