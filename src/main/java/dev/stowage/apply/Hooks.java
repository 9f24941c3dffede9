package dev.stowage.apply;

import static java.util.Objects.requireNonNull;

import dev.stowage.cluster.Resource;
import dev.stowage.guard.Recreate;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.Plan;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Lazy;
import dev.stowage.render.Item;
import dev.stowage.state.Stamp;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs the hooks of one event, one at a time, and deletes them by their policies. */
final class Hooks {
    private final Writer writer;
    private final Waiter waiter;
    private final Served served;
    private final Lazy<Set<ObjectId>> lasting;

    Hooks(Plan plan, Writer writer, Waiter waiter, Served served) {
        this.writer = writer;
        this.waiter = waiter;
        this.served = served;
        lasting = new Lazy<>(() -> plan.rendering().units().stream()
                .flatMap(unit -> unit.items().stream())
                .map(Item::id)
                .collect(Collectors.toSet()));
    }

    /** Without {@code pods} nothing is awaited, and a hook that may still be running is left. */
    Result run(Task task, UnitPlan unit, List<Manifest> hooks, boolean pods) {
        List<Manifest> ran = new ArrayList<>();
        try {
            for (Manifest hook : hooks) {
                runOne(task, unit, hook, pods);
                ran.add(hook);
            }
        } catch (StowageException e) {
            Manifest failed = hooks.get(ran.size());
            Finding finding = e.toFinding().about(failed);
            deleteIf(task, failed, Hook.Deletion.HOOK_FAILED);
            ran.forEach(hook -> deleteIf(task, hook, Hook.Deletion.HOOK_SUCCEEDED));
            throw new StepFailure(finding);
        }
        if (!pods && hooks.stream().anyMatch(Hooks::runsPod)) {
            return new Result.Assumed();
        }
        hooks.reversed().forEach(hook -> deleteIf(task, hook, Hook.Deletion.HOOK_SUCCEEDED));
        return new Result.Done();
    }

    private void runOne(Task task, UnitPlan unit, Manifest hook, boolean pods) {
        Resource resource = served.await(task, hook.kind(), hook.version());
        // A Job that an earlier run left behind would pass for this one.
        if ((runsPod(hook) || has(hook, Hook.Deletion.BEFORE_HOOK_CREATION)) && mayDelete(hook)) {
            writer.deleteAndWait(task, resource, hook.id(), "");
        }
        writer.apply(
                task, hook, lasting.get().contains(hook.id()) ? Stamp.MANAGER + "-hook" : Stamp.managerOf(unit.unit()));
        if (pods && (runsPod(hook) || hook.has(Hints.Flag.WAIT)) && !hook.has(Hints.Flag.NO_WAIT)) {
            waiter.untilReady(task, resource, hook.id(), Readiness::ofHook);
        }
    }

    private void deleteIf(Task task, Manifest hook, Hook.Deletion policy) {
        if (has(hook, policy) && mayDelete(hook) && served.isPlanned(hook.kind())) {
            writer.delete(task, served.await(task, hook.kind(), ""), hook.id(), "");
        }
    }

    private boolean mayDelete(Manifest hook) {
        return !Recreate.isPrecious(hook.kind()) && !lasting.get().contains(hook.id());
    }

    private static boolean has(Manifest hook, Hook.Deletion policy) {
        return requireNonNull(hook.hints().hook()).deletions().contains(policy);
    }

    private static boolean runsPod(Manifest hook) {
        return hook.kind().equals(Kind.JOB) || hook.kind().equals(Kind.POD);
    }
}
