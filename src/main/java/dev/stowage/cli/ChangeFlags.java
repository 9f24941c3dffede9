package dev.stowage.cli;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Program;
import dev.stowage.unit.Options;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Option;

/** How a change is judged and carried out. */
final class ChangeFlags {
    @Option(names = "--allow", paramLabel = "RULE[=OBJECT]", description = "Override one refusal.")
    List<String> allow = new ArrayList<>();

    @Option(names = "--wait", description = "Wait until everything is ready, not only what a later step needs.")
    boolean waitForAll;

    @Option(names = "--no-wait", description = "Skip each wait that needs a pod.")
    boolean noWait;

    @Option(names = "--no-hooks", description = "Run no hooks.")
    boolean noHooks;

    @Option(names = "--timeout", paramLabel = "DURATION", description = "The limit of each wait. Default: 5m.")
    Duration timeout = Options.DEFAULTS.timeout();

    @Option(names = "--delete-crds", description = "Let pruning delete CRDs that have no objects.")
    boolean deleteCrds;

    @Option(names = "--delete-volumes", description = "Let pruning delete claims and volumes.")
    boolean deleteVolumes;

    Options options() {
        if (waitForAll && noWait) {
            throw new StowageException("--wait and --no-wait contradict each other", "Give one.");
        }
        Map<Options.Switch, Boolean> given = Map.of(
                Options.Switch.WAIT, waitForAll,
                Options.Switch.NO_WAIT, noWait,
                Options.Switch.NO_HOOKS, noHooks,
                Options.Switch.DELETE_CRDS, deleteCrds,
                Options.Switch.DELETE_VOLUMES, deleteVolumes);
        Set<Options.Switch> switches = given.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        return new Options(
                switches, Options.Crds.INCLUDE, List.of(), allow, List.of(), timeout, Program.DEFAULT_KUBERNETES);
    }
}
