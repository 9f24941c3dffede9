package dev.stowage.engine;

import dev.stowage.guard.EmptyUnit;
import dev.stowage.guard.Guard;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Manifest;
import dev.stowage.plan.Owners;
import dev.stowage.render.Item;
import dev.stowage.render.Rendered;
import dev.stowage.render.Rendering;
import dev.stowage.unit.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A rendering as one list of objects, with one copy of each, judged by the rules that need no cluster. */
public record Printable(List<Manifest> objects, List<Finding> findings) {
    public static Printable of(Rendering rendering, Options options) {
        List<Finding> findings = new ArrayList<>(rendering.findings());
        Owners owners = new Owners(rendering, options, findings::add);
        List<Manifest> objects = new ArrayList<>();
        for (Rendered unit : rendering.units()) {
            if (options.selects(unit.unit())) {
                EmptyUnit.check(unit).ifPresent(findings::add);
                Stream<Manifest> own = owners.itemsOf(unit).stream()
                        .filter(item -> owners.owns(unit.unit().id(), item.id()) && !item.has(Hints.Flag.DELETE))
                        .map(Item::manifest);
                Stream.concat(own, unit.hooks().stream())
                        .filter(object ->
                                options.crds().takes(object.id(), object.hints().flags()))
                        .forEach(objects::add);
            }
        }
        return new Printable(objects, Guard.overridden(findings, rendering, options));
    }
}
