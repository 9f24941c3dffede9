package dev.stowage.read.argocd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Json;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import dev.stowage.read.Fields;
import java.nio.file.Path;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/** Go templates, evaluated by Helm in a scratch chart: one process for a whole batch. */
final class GoTemplates implements Templates {
    /** Each result is one line, in base64, so that neither Helm nor YAML alters it. */
    private static final String DRIVER = """
            results:
            {{- range $job := fromJsonArray .Values.jobs }}
            {{- range $job.fields }}
            - x{{ include . $job.parameters | b64enc }}
            {{- end }}
            {{- end }}
            """;

    private static final String NORMALIZE = """
            {{- define "normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}
            """;
    /** Takes a name, the longest length, and whether to cut only between words. */
    private static final String SLUGIFY = """
            {{- define "%1$s" }}
            {{- $slug := regexReplaceAll "[^a-z0-9_]+" (lower . | replace "&" "and" | replace "@" "at" | replace "'" "") "-" | trimAll "-_" }}
            {{- if and %3$s (gt (len $slug) %2$s) (contains "-" (trunc (int (add1 %2$s)) $slug)) }}
            {{- regexReplaceAll "-[^-]*$" (trunc (int (add1 %2$s)) $slug) "" }}
            {{- else }}{{ trunc %2$s $slug | trimAll "-_" }}{{ end }}
            {{- end }}
            """;

    private static final Pattern ACTION = Pattern.compile("\\{\\{.*?}}", Pattern.DOTALL);
    private static final Pattern WORD =
            Pattern.compile("\"(?:\\\\.|[^\"\\\\])*+\"|`[^`]*`|(?<![\\w.$])(?:(normalize)\\b"
                    + "|(slugify)\\b(?:\\s+(\\d{1,4}))?(?:\\s+(true|false)\\b)?"
                    + "|(index)(?=\\s+\\$?\\.metadata\\.(?:labels|annotations)\\s))");
    private static final Pattern FAILURE = Pattern.compile("templates/_(\\d+)\\.tpl");

    private final Programs programs;
    private final boolean strict;

    GoTemplates(Programs programs, boolean strict) {
        this.programs = programs;
        this.strict = strict;
    }

    @Override
    public List<JsonNode> render(List<Job> jobs, Fields writtenAt) {
        Map<String, Integer> numbers = new LinkedHashMap<>();
        ArrayNode calls = Json.array();
        for (Job job : jobs) {
            ArrayNode fields =
                    calls.addObject().set("parameters", job.parameters()).putArray("fields");
            Templates.mapTemplates(job.template(), text -> {
                numbers.putIfAbsent(text, numbers.size());
                fields.add("field" + numbers.get(text));
                return text;
            });
        }
        if (numbers.isEmpty()) {
            return jobs.stream().map(Job::template).toList();
        }
        // The second walk meets the strings in the order of the first.
        var results = run(List.copyOf(numbers.keySet()), calls, writtenAt).iterator();
        return jobs.stream()
                .map(job -> Templates.mapTemplates(job.template(), text -> checked(text, results.next(), writtenAt)))
                .toList();
    }

    private String checked(String template, String result, Fields writtenAt) {
        if (strict && result.contains("<no value>") && !template.contains("<no value>")) {
            throw writtenAt.fault(
                    "'" + template.strip() + "' uses a parameter that the generator does not give",
                    "Correct its name, or give a default with dig.");
        }
        return result;
    }

    private List<String> run(List<String> texts, ArrayNode calls, Fields writtenAt) {
        Path chart = programs.workspace().scratch("applicationset");
        try {
            Set<String> functions = new LinkedHashSet<>(List.of(NORMALIZE));
            for (int i = 0; i < texts.size(); i++) {
                write(
                        chart,
                        "templates/_" + i + ".tpl",
                        "{{ define \"field" + i + "\" }}" + inHelmsWords(texts.get(i), functions) + "{{ end }}");
            }
            write(chart, "templates/_functions.tpl", String.join("", functions));
            write(chart, "templates/results.yaml", DRIVER);
            write(chart, "Chart.yaml", "apiVersion: v2\nname: applicationset\nversion: 1.0.0\n");
            Command.Result result = programs.command(Program.HELM)
                    .withoutEnv("HELM_")
                    .env("HELM_PLUGINS", "/dev/null")
                    .env("KUBECONFIG", "/dev/null")
                    .args("template", "--values=-", chart.toString())
                    .input(Json.bytes(Json.object().put("jobs", calls.toString())))
                    .run();
            if (result.failed()) {
                throw explain(result.errors(), texts, writtenAt);
            }
            return result.output()
                    .lines()
                    .filter(line -> line.startsWith("- x"))
                    .map(line -> new String(
                            Base64.getDecoder().decode(line.substring(3).strip()), UTF_8))
                    .toList();
        } finally {
            Workspace.delete(chart);
        }
    }

    /** Helm lacks Argo CD's own functions, and its maps of labels give nil where Argo CD's give an empty text. */
    private static String inHelmsWords(String template, Set<String> functions) {
        return ACTION.matcher(template)
                .replaceAll(action -> Matcher.quoteReplacement(WORD.matcher(action.group())
                        .replaceAll(word -> Matcher.quoteReplacement(replacement(word, functions)))));
    }

    private static String replacement(MatchResult word, Set<String> functions) {
        if (word.group(2) != null) {
            String length = Objects.requireNonNullElse(word.group(3), "50");
            String wholeWords = Objects.requireNonNullElse(word.group(4), "true");
            String name = "slugify-" + length + "-" + wholeWords;
            functions.add(SLUGIFY.formatted(name, length, wholeWords));
            return "include \"" + name + "\"";
        }
        return word.group(1) != null ? "include \"normalize\"" : word.group(5) != null ? "get" : word.group();
    }

    private static StowageException explain(String errors, List<String> texts, Fields writtenAt) {
        Matcher field = FAILURE.matcher(errors);
        String subject =
                field.find() ? "'" + texts.get(Integer.parseInt(field.group(1))).strip() + "'" : "the template";
        String cause = errors.replaceFirst("(?s)\\s*Use --debug.*", "")
                .replaceFirst("(?s).*(\\.tpl[:\\d)]*|executing \"[^\"]*\" at <.*?>:)", "")
                .strip();
        return writtenAt.fault(
                "cannot evaluate " + subject + ": " + cause.replaceAll("\\s+", " "),
                "With goTemplate, a parameter is written as {{ .name }}.");
    }

    private static void write(Path chart, String file, String text) {
        Workspace.write(chart.resolve(file), text.getBytes(UTF_8));
    }
}
