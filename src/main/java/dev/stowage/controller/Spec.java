package dev.stowage.controller;

import dev.stowage.cluster.Resource;
import dev.stowage.manifest.Json;
import dev.stowage.source.Ref;
import dev.stowage.unit.Options;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** What a Project asks for. The CRD has validated it and filled in its defaults. */
record Spec(String namespace, String name, String uid, long generation, String request, JsonNode fields) {
    static Spec of(ProjectResource project) {
        var metadata = project.getMetadata();
        return new Spec(
                metadata.getNamespace(),
                metadata.getName(),
                metadata.getUid(),
                metadata.getGeneration(),
                project.request(),
                project.getSpec());
    }

    /** Also the engine's id of the project, as {@code --name NAME -n NAMESPACE} gives it. */
    String id() {
        return namespace + "/" + name;
    }

    String apiPath() {
        return Resource.PROJECTS.path(namespace, name);
    }

    boolean isGit() {
        return fields.path("source").has("git");
    }

    String url() {
        return Json.text(source(), "url");
    }

    Ref ref() {
        String ref = Json.text(source(), "ref");
        return ref.isEmpty() ? new Ref.Default() : new Ref.Named(ref);
    }

    private JsonNode source() {
        return Json.at(fields, "source", isGit() ? "git" : "oci");
    }

    /** Empty if the source is open to all. */
    String sourceSecret() {
        return Json.text(fields, "source", "secretRef", "name");
    }

    /** Empty for the controller's own cluster. */
    String kubeconfigSecret() {
        return Json.text(fields, "kubeConfigSecretRef", "name");
    }

    String kubeconfigKey() {
        return Json.text(fields, "kubeConfigSecretRef", "key");
    }

    String path() {
        return Json.text(fields, "path");
    }

    String user() {
        return "system:serviceaccount:" + namespace + ":" + Json.textOr("default", fields, "serviceAccountName");
    }

    Duration interval() {
        return duration("interval");
    }

    boolean isSuspended() {
        return Json.isTrue(fields, "suspend");
    }

    boolean onlyPlans() {
        return Json.text(fields, "mode").equals("plan");
    }

    boolean deletesObjects() {
        return Json.text(fields, "deletionPolicy").equals("Delete");
    }

    String kluctlTarget() {
        return Json.text(fields, "target");
    }

    List<String> kluctlArguments() {
        return Json.texts(fields, "args");
    }

    Options options() {
        Options options = new Options(
                Set.of(),
                Options.Crds.INCLUDE,
                List.of(),
                Json.texts(fields, "allow"),
                Json.texts(fields, "provides"),
                duration("timeout"),
                Options.DEFAULTS.kubeVersion());
        return onlyPlans()
                ? options.with(Options.Switch.PREVIEW)
                : Json.isTrue(fields, "wait") ? options.with(Options.Switch.WAIT) : options;
    }

    private Duration duration(String field) {
        return Duration.parse("PT" + Json.text(fields, field));
    }
}
