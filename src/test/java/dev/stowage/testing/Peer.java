package dev.stowage.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Assumptions;

/** Other tools that tests compare with. One that is not on PATH, and that conda-forge cannot supply, skips the test. */
public enum Peer {
    FLUX("flux", "flux"),
    TOFU("tofu", "opentofu"),
    AGE_KEYGEN("age-keygen", "age");

    private final String program;
    private final String condaPackage;

    Peer(String program, String condaPackage) {
        this.program = program;
        this.condaPackage = condaPackage;
    }

    public Command command() {
        try {
            return TestCluster.PROGRAMS.command(new Program(
                    program, List.of("--version"), Pattern.compile("\\w"), condaPackage, (_, _) -> Optional.empty()));
        } catch (StowageException e) {
            return Assumptions.abort(e.getMessage());
        }
    }

    /** What the command prints. It must succeed. */
    public static String output(Command command) {
        Command.Result result = command.run();
        assertThat(result.failed()).as(result.errors()).isFalse();
        return result.output();
    }
}
