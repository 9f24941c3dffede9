package dev.stowage.read.flux;

import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.ReadContext;
import dev.stowage.unit.Expander;
import dev.stowage.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Flux's objects as units. It loads the rest of this package only when it meets one. */
public final class Flux implements Expander {
    public static final Kind KUSTOMIZATION = new Kind("kustomize.toolkit.fluxcd.io", "Kustomization");
    public static final Kind HELM_RELEASE = new Kind("helm.toolkit.fluxcd.io", "HelmRelease");

    private final ReadContext context;
    private final List<Map.Entry<Unit, List<Manifest>>> unread = new ArrayList<>();
    private @Nullable Schedule schedule;

    public Flux(ReadContext context) {
        this.context = context;
    }

    static boolean isFluxKind(Kind kind) {
        return kind.group().endsWith(".toolkit.fluxcd.io") || kind.group().equals("source.extensions.fluxcd.io");
    }

    @Override
    public boolean isDefinition(Manifest object) {
        return isFluxKind(object.kind());
    }

    @Override
    public void learn(Unit unit, List<Manifest> objects) {
        unread.add(Map.entry(unit, objects));
        if (schedule == null && objects.stream().anyMatch(this::isDefinition)) {
            schedule = new Schedule(context);
        }
    }

    @Override
    public List<Unit> nextUnits(boolean stalled) {
        if (schedule == null) {
            return List.of();
        }
        for (Map.Entry<Unit, List<Manifest>> rendered : unread) {
            schedule.learn(rendered.getKey(), rendered.getValue());
        }
        unread.clear();
        return schedule.nextUnits(stalled);
    }
}
