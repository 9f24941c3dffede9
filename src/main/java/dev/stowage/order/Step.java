package dev.stowage.order;

import dev.stowage.crd.Narrowing;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Hook;
import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.plan.Change;
import dev.stowage.plan.UnitPlan;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One thing a run does. Steps hold whole objects, so they are told apart by their {@link Node}, not by equality. */
public sealed interface Step {
    /** Worded to follow "waits for" or "failed:". */
    String describe();

    /** A step that is made for one unit, as its user and within its timeout. */
    sealed interface OfUnit extends Step {
        UnitPlan unit();
    }

    /** Does nothing: it lets many steps wait for many others. */
    record Gate(String describe) implements Step {}

    /** Creates a namespace that units live in, as the source defines it if it does. */
    record CreateNamespace(String name, Change.@Nullable Write planned) implements Step {
        @Override
        public String describe() {
            return "the namespace " + name;
        }
    }

    /** Records what the unit is about to own. */
    record Open(UnitPlan unit) implements OfUnit {
        @Override
        public String describe() {
            return "the record of " + unit.id().name();
        }
    }

    record Apply(UnitPlan unit, Change.Write write) implements OfUnit {
        @Override
        public String describe() {
            return write.id().toString();
        }
    }

    /** Waits for an object to be ready; for a CRD, to be established. */
    record AwaitReady(UnitPlan unit, ObjectId id, Hints.@Nullable HealthCheck health) implements OfUnit {
        @Override
        public String describe() {
            return id + " to be ready";
        }
    }

    record RunHooks(UnitPlan unit, Hook.Event event, List<Manifest> hooks) implements OfUnit {
        @Override
        public String describe() {
            return "the " + event.name().toLowerCase(Locale.ROOT).replace('_', '-') + " hooks of "
                    + unit.id().name();
        }
    }

    /** Migrates a CRD's objects and takes away what its new form drops. */
    record Narrow(UnitPlan unit, Change.Write write, Narrowing narrowing) implements OfUnit {
        @Override
        public String describe() {
            return "the narrowing of " + write.id();
        }
    }

    record Delete(UnitPlan unit, Change.Prune prune) implements OfUnit {
        @Override
        public String describe() {
            return "the deletion of " + prune.id();
        }
    }

    /** Records that the unit is whole. */
    record Close(UnitPlan unit) implements OfUnit {
        @Override
        public String describe() {
            return "the final record of " + unit.id().name();
        }
    }
}
