package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.StowageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Map;

/**
 * The process's surroundings, which tests replace.
 *
 * @param interactive whether a person is at standard input and output
 */
public record Terminal(
        InputStream in, PrintStream out, PrintStream err, Map<String, String> environment, boolean interactive) {
    /** Anything but a yes is a no. */
    boolean confirm(String question) {
        err.print(question + " [y/N] ");
        err.flush();
        try {
            String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
            return answer != null && answer.strip().matches("(?i)y|yes");
        } catch (IOException e) {
            throw StowageException.io("read the answer", e);
        }
    }
}
