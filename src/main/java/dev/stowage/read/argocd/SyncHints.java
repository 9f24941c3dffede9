package dev.stowage.read.argocd;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Manifest;
import dev.stowage.unit.Unit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns Argo CD's annotations and sync options into hints. */
public record SyncHints(List<String> applicationOptions) {
    private static final String PREFIX = "argocd.argoproj.io/";
    private static final Set<Hook.Event> BEFORE = Set.of(Hook.Event.PRE_INSTALL, Hook.Event.PRE_UPGRADE);
    private static final Set<Hook.Event> AFTER = Set.of(Hook.Event.POST_INSTALL, Hook.Event.POST_UPGRADE);

    /** With the options of the unit's Application, if it has one. */
    public static SyncHints of(Unit unit) {
        Manifest application = unit.definition();
        return new SyncHints(
                application == null ? List.of() : Json.texts(application.body(), "spec", "syncPolicy", "syncOptions"));
    }

    public static int wave(Manifest object) {
        return Stream.of(PREFIX + "sync-wave", "helm.sh/hook-weight")
                .map(object::annotation)
                .filter(text -> text.matches("[-+]?\\d{1,9}"))
                .findFirst()
                .map(Integer::parseInt)
                .orElse(0);
    }

    /** The value of a sync option for this object, whose own options win; empty if it is not set. */
    public String option(Manifest object, String name) {
        return Stream.concat(listed(object, PREFIX + "sync-options").stream(), applicationOptions.stream())
                .filter(option -> option.startsWith(name + "="))
                .map(option -> option.substring(name.length() + 1))
                .findFirst()
                .orElse("");
    }

    List<Manifest> apply(List<Manifest> objects) {
        TreeSet<Integer> waves = objects.stream()
                .filter(object -> phases(object).isEmpty())
                .map(SyncHints::wave)
                .collect(Collectors.toCollection(TreeSet::new));
        boolean postSync = objects.stream()
                .anyMatch(object -> listed(object, PREFIX + "hook").contains("PostSync"));
        return objects.stream()
                .map(object -> withOptions(phases(object).isEmpty() ? ordinary(object, postSync) : hook(object, waves)))
                .toList();
    }

    private static Manifest ordinary(Manifest object, boolean awaited) {
        Hints hints = object.hints()
                .withHook(null)
                .withWave(object.hints().wave() != 0 ? object.hints().wave() : wave(object));
        return object.with(awaited ? hints.with(Hints.Flag.WAIT) : hints);
    }

    private Manifest withOptions(Manifest object) {
        Hints hints = object.hints();
        List<String> refusals = List.of("false", "confirm");
        if (refusals.contains(option(object, "Prune"))) {
            hints = hints.with(Hints.Flag.KEEP_ON_PRUNE);
        }
        if (refusals.contains(option(object, "Delete"))) {
            hints = hints.with(Hints.Flag.KEEP_ON_DELETE);
        }
        if (option(object, "SkipDryRunOnMissingResource").equals("true")) {
            hints = hints.with(Hints.Flag.AWAIT_KIND);
        }
        // Argo CD does not read Force from an Application's own options.
        if (listed(object, PREFIX + "sync-options").contains("Force=true")) {
            hints = hints.with(Hints.Flag.RECREATE);
        }
        return object.with(hints);
    }

    private static Manifest hook(Manifest object, TreeSet<Integer> waves) {
        List<String> phases = phases(object);
        if (phases.contains("Skip")) {
            return object.with(object.hints().withHook(null).with(Hints.Flag.SKIP));
        }
        int wave = wave(object);
        Manifest named = object.name().isEmpty()
                ? object.editMetadata(metadata -> metadata.put(
                                "name",
                                Json.text(metadata, "generateName")
                                        + Digest.of(object.body()).substring(0, 7))
                        .remove("generateName"))
                : object;
        boolean early = waves.floor(wave) == null;
        if (phases.equals(List.of("Sync")) && !early && waves.higher(wave) != null) {
            // No hook runs between two waves, so it keeps its place as an object, and runs again when it changes.
            return named.with(object.hints().withHook(null).withWave(wave).with(Hints.Flag.RECREATE));
        }
        Set<Hook.Event> events = EnumSet.noneOf(Hook.Event.class);
        for (String phase : phases) {
            events.addAll(
                    switch (phase) {
                        case "PreSync", "pre-install", "pre-upgrade" -> BEFORE;
                        case "PostSync", "post-install", "post-upgrade" -> AFTER;
                        case "Sync" -> early ? BEFORE : AFTER;
                        case "SyncFail" -> Set.of(Hook.Event.FAILURE);
                        case "PreDelete", "pre-delete" -> Set.of(Hook.Event.PRE_DELETE);
                        case "PostDelete", "post-delete" -> Set.of(Hook.Event.POST_DELETE);
                        default -> Set.<Hook.Event>of();
                    });
        }
        return named.with(object.hints().withHook(new Hook(events, wave, deletions(object))));
    }

    private static Set<Hook.Deletion> deletions(Manifest object) {
        Set<Hook.Deletion> deletions = EnumSet.noneOf(Hook.Deletion.class);
        for (String key : List.of(PREFIX + "hook-delete-policy", "helm.sh/hook-delete-policy")) {
            for (String policy : listed(object, key)) {
                switch (policy) {
                    case "HookSucceeded", "hook-succeeded" -> deletions.add(Hook.Deletion.HOOK_SUCCEEDED);
                    case "HookFailed", "hook-failed" -> deletions.add(Hook.Deletion.HOOK_FAILED);
                    case "BeforeHookCreation", "before-hook-creation" ->
                        deletions.add(Hook.Deletion.BEFORE_HOOK_CREATION);
                    default -> {}
                }
            }
        }
        // A generated name is the same on each run here, so the earlier one must make way.
        if (deletions.isEmpty() || object.name().isEmpty()) {
            deletions.add(Hook.Deletion.BEFORE_HOOK_CREATION);
        }
        return deletions;
    }

    /** Argo CD's hook annotation overrides Helm's. */
    private static List<String> phases(Manifest object) {
        List<String> own = listed(object, PREFIX + "hook");
        List<String> helms = listed(object, "helm.sh/hook");
        return !own.isEmpty() || helms.contains("crd-install") ? own : helms;
    }

    private static List<String> listed(Manifest object, String annotation) {
        String text = object.annotation(annotation).strip();
        return text.isEmpty() ? List.of() : List.of(text.split("\\s*,\\s*"));
    }
}
