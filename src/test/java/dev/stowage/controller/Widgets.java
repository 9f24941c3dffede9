package dev.stowage.controller;

/** A kind of its own for each namespace. */
final class Widgets {
    private Widgets() {}

    static String crd(String namespace, String properties) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.%1$s.example.com}
                spec:
                  group: %1$s.example.com
                  names: {kind: Widget, plural: widgets}
                  scope: Namespaced
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema:
                        openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%2$s}}}}
                """.formatted(namespace, properties);
    }

    static String widget(String namespace, String name, String spec) {
        return "{apiVersion: %s.example.com/v1, kind: Widget, metadata: {name: %s}, spec: {%s}}"
                .formatted(namespace, name, spec);
    }
}
