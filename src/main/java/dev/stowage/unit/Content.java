package dev.stowage.unit;

import dev.stowage.manifest.Manifest;
import dev.stowage.source.ChartFiles;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** How a unit's objects are made. Nothing here runs until the render stage, where a failure counts against the unit. */
public sealed interface Content {

    /** Objects that depend on files alone, such as manifests or a kustomization. They are their own fingerprint. */
    record Plain(Supplier<List<Manifest>> objects) implements Content {}

    /**
     * A Helm chart. Its output may be random, so it is rendered again only when an input has changed. Helm's hook and
     * keep annotations arrive as hints.
     *
     * @param values the values files, merged
     * @param settings applied over the values, with Helm's precedence among the flags
     */
    record Chart(
            ChartFiles files, String release, String namespace, ObjectNode values, List<Setting> settings, Mode mode)
            implements Content {

        /**
         * How a chart is rendered, which differs between tools.
         *
         * @param lookup whether {@code lookup} sees the cluster
         * @param upgrades whether {@code .Release.IsUpgrade} and {@code .Release.Revision} follow the unit's history
         * @param crds whether {@code crds/} is included
         * @param kubeVersion overrides the cluster's, if not empty; only without {@code lookup}
         * @param apiVersions added to the cluster's; only without {@code lookup}
         * @param validate whether the values must fit the chart's {@code values.schema.json}
         */
        public record Mode(
                boolean lookup,
                boolean upgrades,
                boolean crds,
                String kubeVersion,
                List<String> apiVersions,
                boolean validate) {
            /** As {@code helm upgrade --install} renders. */
            public static final Mode RELEASE = new Mode(true, true, true, "", List.of(), true);

            public Mode withCrds(boolean included) {
                return new Mode(lookup, upgrades, included, kubeVersion, apiVersions, validate);
            }
        }
    }

    /** Several parts, in order. Where two define one object, the later wins. */
    record Combined(List<Content> parts) implements Content {}

    /**
     * Another content's objects, edited: post-renderers, substitution, a tool's annotations turned into hints.
     *
     * @param fingerprint must change whenever the edit would; the same on every machine
     */
    record Transformed(Content inner, String fingerprint, UnaryOperator<List<Manifest>> edit) implements Content {}

    /** Content that needs a source fetched, or a file read, before it is known. */
    record Deferred(Supplier<Content> content) implements Content {}
}
