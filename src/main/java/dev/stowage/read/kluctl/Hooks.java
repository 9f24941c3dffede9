package dev.stowage.read.kluctl;

import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.StowageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads an object's hook annotations, Kluctl's and Helm's. As in Kluctl, Helm's delete and rollback hooks never run. */
final class Hooks {
    private static final Map<String, List<Hook.Event>> KLUCTL = Map.of(
            "pre-deploy", List.of(Hook.Event.PRE_INSTALL, Hook.Event.PRE_UPGRADE),
            "post-deploy", List.of(Hook.Event.POST_INSTALL, Hook.Event.POST_UPGRADE),
            "pre-deploy-initial", List.of(Hook.Event.PRE_INSTALL),
            "post-deploy-initial", List.of(Hook.Event.POST_INSTALL),
            "pre-deploy-upgrade", List.of(Hook.Event.PRE_UPGRADE),
            "post-deploy-upgrade", List.of(Hook.Event.POST_UPGRADE));
    private static final Map<String, Hook.Event> HELM = Map.of(
            "pre-install",
            Hook.Event.PRE_INSTALL,
            "post-install",
            Hook.Event.POST_INSTALL,
            "pre-upgrade",
            Hook.Event.PRE_UPGRADE,
            "post-upgrade",
            Hook.Event.POST_UPGRADE);
    private static final Map<String, Hook.Deletion> DELETIONS = Map.of(
            "before-hook-creation", Hook.Deletion.BEFORE_HOOK_CREATION,
            "hook-succeeded", Hook.Deletion.HOOK_SUCCEEDED,
            "hook-failed", Hook.Deletion.HOOK_FAILED);

    private Hooks() {}

    static boolean isTest(Manifest object) {
        return words(object, "helm.sh/hook").anyMatch(event -> event.startsWith("test"));
    }

    static @Nullable Hook of(Manifest object) {
        if (words(object, "kluctl.io/hook").findAny().isEmpty()
                && words(object, "helm.sh/hook").allMatch("crd-install"::equals)) {
            return null;
        }
        Set<Hook.Event> events = EnumSet.noneOf(Hook.Event.class);
        words(object, "kluctl.io/hook").forEach(word -> events.addAll(meaning(word, KLUCTL, object)));
        words(object, "helm.sh/hook").filter(HELM::containsKey).map(HELM::get).forEach(events::add);
        Set<Hook.Deletion> deletions = both(object, "hook-delete-policy")
                .map(word -> meaning(word, DELETIONS, object))
                .collect(Collectors.toSet());
        String weight = both(object, "hook-weight").findFirst().orElse("0");
        if (!weight.matches("[-+]?\\d{1,9}")) {
            throw new StowageException(object.origin(), "the hook weight " + weight + " is not a whole number", "");
        }
        return new Hook(
                events,
                Integer.parseInt(weight),
                deletions.isEmpty() ? Set.of(Hook.Deletion.BEFORE_HOOK_CREATION) : deletions);
    }

    private static <T> T meaning(String word, Map<String, T> known, Manifest object) {
        T meaning = known.get(word);
        if (meaning == null) {
            throw new StowageException(
                    object.origin(),
                    "a hook annotation has the unknown value " + word,
                    "Use " + String.join(", ", new TreeSet<>(known.keySet())) + ".");
        }
        return meaning;
    }

    private static Stream<String> both(Manifest object, String name) {
        return Stream.concat(words(object, "kluctl.io/" + name), words(object, "helm.sh/" + name));
    }

    private static Stream<String> words(Manifest object, String annotation) {
        return Stream.of(object.annotation(annotation).split(","))
                .map(String::strip)
                .filter(word -> !word.isEmpty());
    }
}
