package dev.stowage.controller;

import dev.stowage.engine.Engine;
import dev.stowage.engine.Proposal;
import dev.stowage.manifest.Allowance;
import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.plan.UnitPlan;
import dev.stowage.programs.Parallel;
import dev.stowage.read.Arguments;
import dev.stowage.render.Rendering;
import dev.stowage.source.Checkout;
import dev.stowage.state.UnitRecord;
import dev.stowage.unit.UnitId;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads, renders and plans a Project's checkout, within the limits on a tenant's render. */
record Planning(Settings settings, Spec spec, Checkout checkout, Set<UnitId> known)
        implements Function<Engine, Proposal> {
    @Override
    public Proposal apply(Engine engine) {
        Proposal proposal = engine.plan(withoutStrangers(renderInTime(engine)));
        List<Finding> taken =
                proposal.plan().units().stream().flatMap(this::takenFromAnother).toList();
        return new Proposal(
                proposal.plan(),
                proposal.graph(),
                Stream.concat(taken.stream(), proposal.findings().stream()).toList());
    }

    private Rendering renderInTime(Engine engine) {
        Path path = checkout.resolve(spec.path(), new Origin("spec.path", 0));
        Future<Rendering> rendering = Parallel.start(() -> Allowance.within(
                settings.renderSize(),
                () -> engine.render(engine.read(Arguments.of(path, spec.name(), spec.namespace())))));
        try {
            rendering.get(settings.renderTimeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException _) {
            rendering.cancel(true);
            throw new StowageException(
                    "rendering took longer than " + settings.renderTimeout().toSeconds() + " s",
                    "Split the project, or have the controller's --render-timeout raised.");
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException _) {
            // Joining throws its cause.
        }
        return Parallel.join(rendering);
    }

    /** Anyone may write a record that claims to be this Project's, in a namespace of their own. */
    private Rendering withoutStrangers(Rendering all) {
        List<UnitRecord> unlisted = all.unlisted().stream()
                .filter(record ->
                        known.contains(record.id()) || record.id().namespace().equals(spec.namespace()))
                .toList();
        return new Rendering(all.project(), all.units(), all.failed(), unlisted, all.apis(), all.findings());
    }

    /** A person moves a unit between projects once. Two Projects would take it from each other for ever. */
    private Stream<Finding> takenFromAnother(UnitPlan unit) {
        UnitRecord record = unit.rendered().past().record();
        if (record == null || record.placement().project().equals(spec.id())) {
            return Stream.empty();
        }
        Finding refusal = Finding.refusal(
                        "foreign-owner",
                        "belongs to the project " + record.placement().project())
                .in(unit.id().name())
                .remedy("Once nothing else applies it, take it over with --allow foreign-owner="
                        + unit.id().name() + ".");
        return spec.options().allows(refusal, List.of()) ? Stream.empty() : Stream.of(refusal);
    }
}
