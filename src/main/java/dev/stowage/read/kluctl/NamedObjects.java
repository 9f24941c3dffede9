package dev.stowage.read.kluctl;

import dev.stowage.cluster.Resource;
import dev.stowage.cluster.Target;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.read.Fields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The objects that an item's {@code deleteObjects} and {@code waitReadinessObjects} name. */
record NamedObjects(Item item, Templates templates) {
    /** Stand-ins that ask for deletion. What the cluster cannot hold needs none. */
    List<Manifest> toDelete() {
        Target target = templates.context().target();
        List<Manifest> objects = new ArrayList<>();
        for (Fields entry : item.settings().get("deleteObjects").items()) {
            for (ObjectId id : resolve(entry)) {
                Optional<Resource> resource = target.exists() ? target.apis().find(id.kind()) : Optional.empty();
                resource.ifPresent(served -> {
                    ObjectNode body = Json.object()
                            .put("apiVersion", served.apiVersion())
                            .put("kind", id.kind().name());
                    body.putObject("metadata").put("name", id.name());
                    objects.add(new Manifest(body, templates.locate(entry.origin()))
                            .inNamespace(id.namespace())
                            .with(Hints.Flag.DELETE));
                });
            }
        }
        return objects;
    }

    List<ObjectId> toAwait() {
        return item.settings().get("waitReadinessObjects").items().stream()
                .flatMap(entry -> resolve(entry).stream())
                .toList();
    }

    /** An entry may leave out the group or the kind, and then means every one that fits. */
    private List<ObjectId> resolve(Fields entry) {
        entry.requireKeys(List.of("group", "kind", "name", "namespace"));
        Fields group = entry.get("group");
        String kind = entry.get("kind").text();
        if (!group.isPresent() && kind.isEmpty()) {
            throw entry.fault("this entry needs a kind or a group", "");
        }
        Target target = templates.context().target();
        List<Kind> served = !target.exists()
                ? List.of()
                : target.apis().kinds().stream()
                        .filter(known -> (kind.isEmpty() || known.name().equals(kind))
                                && (!group.isPresent() || known.group().equals(group.text())))
                        .sorted(Comparator.comparing(Kind::toString))
                        .toList();
        String name = Remotes.required(entry, "name");
        String namespace = entry.get("namespace").text();
        if (served.isEmpty()) {
            return kind.isEmpty() ? List.of() : List.of(new ObjectId(new Kind(group.text(), kind), namespace, name));
        }
        List<ObjectId> ids = new ArrayList<>();
        for (Kind known : served) {
            boolean namespaced =
                    target.apis().find(known).filter(Resource::namespaced).isPresent();
            if (namespaced && namespace.isEmpty() && served.size() == 1) {
                throw entry.fault(
                        "a " + known.name() + " needs a namespace", "Add it. overrideNamespace does not apply here.");
            }
            if (!namespaced || !namespace.isEmpty()) {
                ids.add(new ObjectId(known, namespaced ? namespace : "", name));
            }
        }
        return ids;
    }
}
