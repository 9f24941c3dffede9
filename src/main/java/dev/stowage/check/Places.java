package dev.stowage.check;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import dev.stowage.read.gitops.Definition;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Moves a rejection from the first line of its object to the field that it is about. */
final class Places {
    private static final Pattern FIELD =
            Pattern.compile("unknown field \"([^\"]+)\"|(?:^|: )\\.?([a-zA-Z][\\w\\[\\]./-]*): ");

    private Places() {}

    static Finding atItsField(Finding finding) {
        Origin start = finding.origin();
        ObjectId object = finding.object();
        if (!finding.rule().equals("invalid-object")
                || start == null
                || object == null
                || finding.evidence().isEmpty()) {
            return finding;
        }
        Matcher field = FIELD.matcher(finding.evidence().getFirst());
        return field.find()
                ? finding.at(Definition.locate(
                        start,
                        object.kind(),
                        requireNonNullElse(field.group(1), field.group(2)).split("[.\\[\\]]+")))
                : finding;
    }
}
