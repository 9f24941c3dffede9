package dev.stowage.read.argocd;

import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.read.ReadContext;
import dev.stowage.unit.Expander;
import dev.stowage.unit.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Argo CD's objects as units. It loads the rest of this package only when it meets one. */
public final class ArgoCd implements Expander {
    public static final Kind APPLICATION = new Kind("argoproj.io", "Application");
    public static final Kind APPLICATION_SET = new Kind("argoproj.io", "ApplicationSet");
    static final Kind PROJECT = new Kind("argoproj.io", "AppProject");

    private final ReadContext context;
    private final List<Map.Entry<Unit, List<Manifest>>> unread = new ArrayList<>();
    private @Nullable Applications applications;

    public ArgoCd(ReadContext context) {
        this.context = context;
    }

    @Override
    public boolean isDefinition(Manifest object) {
        Kind kind = object.kind();
        return kind.equals(APPLICATION)
                || kind.equals(APPLICATION_SET)
                || kind.equals(PROJECT)
                || (applications != null && applications.staysWithArgoCd(object));
    }

    @Override
    public void learn(Unit unit, List<Manifest> objects) {
        unread.add(Map.entry(unit, objects));
        if (applications == null && objects.stream().anyMatch(this::isDefinition)) {
            applications = new Applications(context);
        }
    }

    @Override
    public List<Unit> nextUnits(boolean stalled) {
        if (applications == null) {
            return List.of();
        }
        for (Map.Entry<Unit, List<Manifest>> rendered : unread) {
            applications.learn(rendered.getKey(), rendered.getValue());
        }
        unread.clear();
        return applications.nextUnits(stalled);
    }
}
