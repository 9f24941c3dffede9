package dev.stowage.controller;

import dev.stowage.cluster.Apis;
import dev.stowage.cluster.Cluster;
import dev.stowage.cluster.Resource;
import dev.stowage.state.Entry;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.Options;
import dev.stowage.unit.UnitId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Compares live objects with their records, from watches. Projects that act as the same account share them. */
final class Drift implements AutoCloseable {
    /** An object that differs from its record, in the state that it was seen in. */
    record Found(Entry entry, String state) {
        boolean needsSource() {
            return Options.Crds.ONLY.takes(entry.id(), entry.flags());
        }
    }

    private record Scope(Destination destination, String user, Resource resource, String namespace) {}

    /** {@code examined} keeps a difference that is no drift, such as a field left to an autoscaler, from waking it for ever. */
    private record Expected(Set<UnitId> units, Map<Lookout, List<Entry>> entries, Set<Found> examined) {}

    private final Consumer<String> wake;
    private final Log log;
    private final Map<Scope, Lookout> lookouts = new HashMap<>();
    private final Map<String, Expected> byProject = new ConcurrentHashMap<>();

    Drift(Consumer<String> wake, Log log) {
        this.wake = wake;
        this.log = log;
    }

    /** Watches the objects of these records, in place of the Project's earlier ones. */
    void expect(Tenant tenant, List<UnitRecord> records) {
        String project = tenant.spec.id();
        if (records.isEmpty()) {
            forget(project);
            return;
        }
        Cluster cluster = tenant.cluster();
        Apis apis = tenant.destination().apis(cluster);
        Map<Scope, List<Entry>> byScope = new HashMap<>();
        records.stream()
                .filter(UnitRecord::isDeployed)
                .flatMap(record -> record.entries().stream())
                .filter(entry -> entry.role() == Entry.Role.OWNED)
                .forEach(entry -> apis.find(entry.id().kind())
                        .ifPresent(resource -> byScope.computeIfAbsent(
                                        new Scope(
                                                tenant.destination(),
                                                cluster.user(),
                                                resource,
                                                entry.id().namespace()),
                                        _ -> new ArrayList<>())
                                .add(entry)));
        synchronized (this) {
            Map<Lookout, List<Entry>> entries = new HashMap<>();
            byScope.forEach((scope, some) -> entries.put(lookouts.computeIfAbsent(scope, this::open), some));
            Set<UnitId> units = records.stream().map(UnitRecord::id).collect(Collectors.toSet());
            Expected before = byProject.get(project);
            Expected now = new Expected(units, entries, before == null ? new HashSet<>() : before.examined());
            byProject.put(project, now);
            entries.forEach((lookout, some) -> lookout.expect(project, some));
            leave(project, before, entries.keySet());
            if (!now.examined().containsAll(differences(now))) {
                wake.accept(project);
            }
        }
    }

    private Lookout open(Scope scope) {
        return new Lookout(
                scope.destination().cluster.as(scope.user()), scope.resource(), scope.namespace(), wake, log);
    }

    /** What has come to differ since this was last asked. */
    Set<Found> take(String project) {
        Expected expected = byProject.get(project);
        if (expected == null) {
            return Set.of();
        }
        Set<Found> news = differences(expected);
        expected.examined().retainAll(news);
        news.removeAll(expected.examined());
        expected.examined().addAll(news);
        return news;
    }

    private static Set<Found> differences(Expected expected) {
        Set<Found> found = new HashSet<>();
        expected.entries()
                .forEach((lookout, entries) -> entries.forEach(
                        entry -> lookout.difference(entry).ifPresent(state -> found.add(new Found(entry, state)))));
        return found;
    }

    boolean isWatching(String project) {
        return byProject.containsKey(project);
    }

    Set<UnitId> unitsOf(String project) {
        Expected expected = byProject.get(project);
        return expected == null ? Set.of() : expected.units();
    }

    synchronized void forget(String project) {
        leave(project, byProject.remove(project), Set.of());
    }

    private void leave(String project, @Nullable Expected before, Set<Lookout> staying) {
        for (Lookout lookout :
                before == null ? Set.<Lookout>of() : before.entries().keySet()) {
            if (!staying.contains(lookout)) {
                lookout.expect(project, List.of());
                if (lookout.isUnused()) {
                    lookout.close();
                    lookouts.values().remove(lookout);
                }
            }
        }
    }

    synchronized int watches() {
        return lookouts.size();
    }

    @Override
    public synchronized void close() {
        lookouts.values().forEach(Lookout::close);
    }
}
