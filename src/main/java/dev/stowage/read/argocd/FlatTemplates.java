package dev.stowage.read.argocd;

import dev.stowage.manifest.Json;
import dev.stowage.read.Fields;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The default style: {@code {{key}}} is replaced, and a tag that names no parameter stays as text. */
final class FlatTemplates implements Templates {
    private static final Pattern TAG = Pattern.compile("\\{\\{(.*?)}}", Pattern.DOTALL);

    @Override
    public List<JsonNode> render(List<Job> jobs, Fields writtenAt) {
        return jobs.stream()
                .map(job -> Templates.mapTemplates(job.template(), text -> fill(text, job.parameters())))
                .toList();
    }

    private static String fill(String text, ObjectNode parameters) {
        return TAG.matcher(text).replaceAll(tag -> {
            String key = tag.group(1).strip();
            return Matcher.quoteReplacement(parameters.has(key) ? Json.text(parameters, key) : tag.group());
        });
    }
}
