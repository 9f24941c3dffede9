package dev.stowage.unit;

import dev.stowage.manifest.Manifest;
import dev.stowage.manifest.ObjectId;
import dev.stowage.manifest.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is installed, tracked and deleted as a whole. Make one with {@link #builder}.
 *
 * @param namespace given to objects that name none
 * @param source the folder or repository it came from, the same on every machine if possible; may be empty
 * @param parent the unit whose objects defined this one
 * @param definition the object that defined it, such as an Application
 * @param helmRelease where Helm's own record of it is kept, if it is a Helm release
 * @param provides API groups whose kinds it defines at run time
 * @param allow refusals overridden for it, as {@code RULE} or {@code RULE=OBJECT}
 * @param alsoAwaits objects, its own or not, that must be ready before it counts as ready
 * @param timeout for each of its waits, in place of the run's
 * @param user whom to impersonate for its objects, or empty
 * @param claim another deployer that still manages the whole unit
 */
public record Unit(
        UnitId id,
        Origin origin,
        Content content,
        String namespace,
        String source,
        Set<Trait> traits,
        @Nullable UnitId parent,
        @Nullable Manifest definition,
        @Nullable UnitId helmRelease,
        List<Dependency> dependsOn,
        List<String> provides,
        List<String> allow,
        List<ObjectId> alsoAwaits,
        @Nullable Duration timeout,
        String user,
        @Nullable Claim claim) {

    public enum Trait {
        /** Objects that define units, such as Applications, are applied as they are. */
        NO_EXPAND,
        /** Objects that leave the source stay in the cluster. */
        NO_PRUNE,
        NO_HOOKS,
        /** The run waits until all its objects are ready. */
        WAIT,
        /** Left as it is, as if outside {@code --only}. */
        SUSPENDED,
        /** May render nothing. */
        MAY_BE_EMPTY,
        /** Nobody chose its name: it is the last part of a path. */
        DEFAULT_NAME,
        /** Its values are all that the release is meant to have, so those of a release it takes over are dropped. */
        RESETS_VALUES
    }

    /**
     * Another unit, which must first be ready or only applied.
     *
     * @param preference whether it gives way where the objects need the opposite order
     */
    public record Dependency(UnitId unit, boolean ready, boolean preference) {
        public Dependency(UnitId unit, boolean ready) {
            this(unit, ready, false);
        }
    }

    public String name() {
        return id.name();
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public static Builder builder(UnitId id, Origin origin, Content content) {
        return new Builder(id, origin, content);
    }

    public Builder toBuilder() {
        return builder(id, origin, content)
                .namespace(namespace)
                .source(source)
                .traits(traits)
                .definedBy(parent, definition)
                .helmRelease(helmRelease)
                .dependsOn(dependsOn)
                .provides(provides)
                .allow(allow)
                .alsoAwaits(alsoAwaits)
                .timeout(timeout)
                .user(user)
                .claim(claim);
    }

    /** Methods that take a collection add to it. */
    public static final class Builder {
        private final UnitId id;
        private final Origin origin;
        private Content content;
        private String namespace;
        private String source = "";
        private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
        private @Nullable UnitId parent;
        private @Nullable Manifest definition;
        private @Nullable UnitId helmRelease;
        private final List<Dependency> dependsOn = new ArrayList<>();
        private final List<String> provides = new ArrayList<>();
        private final List<String> allow = new ArrayList<>();
        private final List<ObjectId> alsoAwaits = new ArrayList<>();
        private @Nullable Duration timeout;
        private String user = "";
        private @Nullable Claim claim;

        private Builder(UnitId id, Origin origin, Content content) {
            this.id = id;
            this.origin = origin;
            this.content = content;
            this.namespace = id.namespace();
        }

        public Builder content(Content value) {
            content = value;
            return this;
        }

        public Builder namespace(String value) {
            namespace = value;
            return this;
        }

        public Builder source(String value) {
            source = value;
            return this;
        }

        public Builder traits(Collection<Trait> values) {
            traits.addAll(values);
            return this;
        }

        public Builder trait(Trait trait, boolean present) {
            return traits(present ? List.of(trait) : List.of());
        }

        public Builder definedBy(@Nullable UnitId unit, @Nullable Manifest object) {
            parent = unit;
            definition = object;
            return this;
        }

        public Builder helmRelease(@Nullable UnitId value) {
            helmRelease = value;
            return this;
        }

        public Builder dependsOn(Collection<Dependency> values) {
            dependsOn.addAll(values);
            return this;
        }

        public Builder provides(Collection<String> values) {
            provides.addAll(values);
            return this;
        }

        public Builder allow(Collection<String> values) {
            allow.addAll(values);
            return this;
        }

        public Builder alsoAwaits(Collection<ObjectId> values) {
            alsoAwaits.addAll(values);
            return this;
        }

        public Builder timeout(@Nullable Duration value) {
            timeout = value;
            return this;
        }

        public Builder user(String value) {
            user = value;
            return this;
        }

        public Builder claim(@Nullable Claim value) {
            claim = value;
            return this;
        }

        public Unit build() {
            return new Unit(
                    id,
                    origin,
                    content,
                    namespace,
                    source,
                    Set.copyOf(traits),
                    parent,
                    definition,
                    helmRelease,
                    List.copyOf(dependsOn),
                    List.copyOf(provides),
                    List.copyOf(allow),
                    List.copyOf(alsoAwaits),
                    timeout,
                    user,
                    claim);
        }
    }
}
