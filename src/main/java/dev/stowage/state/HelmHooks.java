package dev.stowage.state;

import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Turns Helm's annotations into hints, for a chart's output and for the manifests in Helm's records alike. */
public final class HelmHooks {
    private HelmHooks() {}

    public static Manifest read(Manifest object) {
        Hints hints = object.hints();
        if (object.annotation(Stamp.KEEP_ANNOTATION).strip().equalsIgnoreCase("keep")) {
            hints = hints.with(Hints.Flag.KEEP_ON_PRUNE).with(Hints.Flag.KEEP_ON_DELETE);
        }
        String events = object.annotation("helm.sh/hook").replace("test-success", "test");
        // A CRD is never run and discarded, and must pass the CRD rules, so here it is an ordinary object.
        if (events.isBlank() || object.isCrd()) {
            return object.with(hints);
        }
        String weight = object.annotation("helm.sh/hook-weight");
        Set<Hook.Deletion> deletions = parse(Hook.Deletion.class, object.annotation("helm.sh/hook-delete-policy"));
        return object.with(hints.withHook(new Hook(
                parse(Hook.Event.class, events),
                weight.matches("[-+]?\\d{1,9}") ? Integer.parseInt(weight) : 0,
                deletions.isEmpty() ? EnumSet.of(Hook.Deletion.BEFORE_HOOK_CREATION) : deletions)));
    }

    private static <E extends Enum<E>> Set<E> parse(Class<E> type, String list) {
        List<String> words = Arrays.stream(list.toLowerCase(Locale.ROOT).split(","))
                .map(String::strip)
                .toList();
        Set<E> named = EnumSet.allOf(type);
        named.removeIf(constant -> !words.contains(HintsFormat.word(constant)));
        return named;
    }
}
