package dev.stowage.unit;

import static java.util.Objects.requireNonNullElse;

import dev.stowage.manifest.Finding;
import dev.stowage.manifest.Hints;
import dev.stowage.manifest.Kind;
import dev.stowage.manifest.ObjectId;
import dev.stowage.programs.Program;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How one run behaves, whichever interface started it.
 *
 * @param only the units to act on; all if empty
 * @param allow refusals to override, as {@code RULE} or {@code RULE=OBJECT}
 * @param provides API groups whose kinds are defined at run time
 * @param timeout for each wait
 * @param kubeVersion what charts are told when there is no cluster to ask
 */
public record Options(
        Set<Switch> switches,
        Crds crds,
        List<String> only,
        List<String> allow,
        List<String> provides,
        Duration timeout,
        String kubeVersion) {
    public static final Options DEFAULTS = new Options(
            Set.of(), Crds.INCLUDE, List.of(), List.of(), List.of(), Duration.ofMinutes(5), Program.DEFAULT_KUBERNETES);

    public enum Switch {
        WAIT,
        NO_WAIT,
        NO_HOOKS,
        REUSE_VALUES,
        RESET_VALUES,
        DELETE_CRDS,
        DELETE_VOLUMES,
        ROLLBACK_ON_FAILURE,
        /** The plan will only be shown, so another deployer's claim is no obstacle. */
        PREVIEW
    }

    /** Whether a run takes CRDs, with all else in a chart's {@code crds/}. */
    public enum Crds {
        INCLUDE,
        ONLY,
        SKIP;

        public boolean takes(ObjectId id, Set<Hints.Flag> flags) {
            return this == INCLUDE
                    || (this == ONLY) == (id.kind().equals(Kind.CRD) || flags.contains(Hints.Flag.IN_CRDS_FOLDER));
        }
    }

    public boolean has(Switch wanted) {
        return switches.contains(wanted);
    }

    public Options with(Switch more) {
        Set<Switch> all = EnumSet.of(more);
        all.addAll(switches);
        return new Options(all, crds, only, allow, provides, timeout, kubeVersion);
    }

    public Options allowing(List<String> more) {
        return new Options(
                switches,
                crds,
                only,
                Stream.concat(allow.stream(), more.stream()).toList(),
                provides,
                timeout,
                kubeVersion);
    }

    public boolean selects(Unit unit) {
        return !unit.is(Unit.Trait.SUSPENDED)
                && (only.isEmpty() || only.stream().anyMatch(unit.id()::isCalled));
    }

    public Duration timeoutOf(Unit unit) {
        return requireNonNullElse(unit.timeout(), timeout);
    }

    /** Whether the user has overridden this finding, for the run or for its unit. */
    public boolean allows(Finding finding, List<String> unitAllows) {
        ObjectId object = finding.object();
        return Stream.concat(allow.stream(), unitAllows.stream())
                .map(text -> text.split("=", 2))
                .anyMatch(parts -> parts[0].equals(finding.rule())
                        && (parts.length == 1
                                || parts[1].equals(finding.unit())
                                || (object != null && object.isCalled(parts[1]))));
    }
}
