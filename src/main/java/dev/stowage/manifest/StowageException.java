package dev.stowage.manifest;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. It is shown as a message, never as a stack trace. */
public class StowageException extends RuntimeException {
    private final @Nullable Origin origin;
    private final String problem;
    private final String remedy;

    public StowageException(@Nullable Origin origin, String problem, String remedy) {
        super((origin == null ? "" : origin + ": ") + problem + (remedy.isEmpty() ? "" : "\n" + remedy));
        this.origin = origin;
        this.problem = problem;
        this.remedy = remedy;
    }

    public StowageException(String problem, String remedy) {
        this(null, problem, remedy);
    }

    /** Words a failed file operation; the action follows "cannot". */
    public static StowageException io(String action, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "no such file or folder";
            case AccessDeniedException _ -> "permission denied";
            default -> String.valueOf(cause.getMessage());
        };
        StowageException failure = new StowageException("cannot " + action + ": " + reason, "");
        failure.initCause(cause);
        return failure;
    }

    public static StowageException interrupted() {
        Thread.currentThread().interrupt();
        return new StowageException("interrupted", "Run the command again to finish.");
    }

    /** Any other failure is Stowage's own fault. */
    public static Finding findingOf(Throwable failure) {
        return failure instanceof StowageException known
                ? known.toFinding()
                : Finding.error("internal", failure.toString())
                        .remedy(
                                "This is a fault in Stowage; please report it. STOWAGE_DEBUG=1 shows where it happened.");
    }

    /** The rule id under which this failure is reported. */
    protected String rule() {
        return "error";
    }

    public Finding toFinding() {
        return Finding.error(rule(), problem).at(origin).remedy(remedy);
    }
}
