package dev.stowage.read.kluctl;

import dev.stowage.cluster.Target;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An item that Kluctl has deployed is past its initial deployment, though Stowage has no record of it yet. */
final class TakeOver {
    private static final Map<Hook.Event, Hook.Event> INITIAL =
            Map.of(Hook.Event.PRE_UPGRADE, Hook.Event.PRE_INSTALL, Hook.Event.POST_UPGRADE, Hook.Event.POST_INSTALL);

    private TakeOver() {}

    /** If so, its first run under Stowage runs the hooks of an upgrade, not the initial ones. */
    static List<Manifest> adjustHooks(List<Manifest> objects, Target target) {
        List<Manifest> asUpgrade = objects.stream().map(TakeOver::asUpgrade).toList();
        return !asUpgrade.equals(objects) && objects.stream().anyMatch(object -> isKluctls(object, target))
                ? asUpgrade
                : objects;
    }

    private static Manifest asUpgrade(Manifest object) {
        Hook hook = object.hints().hook();
        if (hook == null) {
            return object;
        }
        Set<Hook.Event> events = hook.events().stream()
                .filter(INITIAL::containsKey)
                .flatMap(upgrade -> Stream.of(upgrade, INITIAL.get(upgrade)))
                .collect(Collectors.toSet());
        return object.with(object.hints().withHook(new Hook(events, hook.weight(), hook.deletions())));
    }

    private static boolean isKluctls(Manifest object, Target target) {
        ObjectId id = object.inNamespace(object.namespace().isEmpty() ? "default" : object.namespace())
                .id();
        return !object.name().isEmpty()
                && target.find(id).stream()
                        .flatMap(live -> Json.items(live, "metadata", "managedFields").stream())
                        .anyMatch(entry -> Json.text(entry, "manager").equals("kluctl"));
    }
}
