package dev.stowage.controller;

import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A Project as the operator framework caches it. {@link Spec} reads it. */
@Group("stowage.dev")
@Version("v1alpha1")
@io.fabric8.kubernetes.model.annotation.Kind("Project")
public final class ProjectResource extends CustomResource<JsonNode, JsonNode> implements Namespaced {

    /** Any new value asks for a run at once. */
    static final String REQUEST_ANNOTATION = "stowage.dev/requested-at";

    String request() {
        Map<String, String> annotations = getMetadata().getAnnotations();
        return annotations == null ? "" : annotations.getOrDefault(REQUEST_ANNOTATION, "");
    }
}
