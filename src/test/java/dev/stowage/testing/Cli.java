package dev.stowage.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.cli.Main;
import dev.stowage.cli.Terminal;
import dev.stowage.programs.Command;
import dev.stowage.programs.Program;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the command line in this JVM, against the shared test cluster. */
public final class Cli {
    public record Run(int code, String out, String err) {
        public String all() {
            return out + err;
        }

        /** Fails the test, with the output, unless the run ended with this code and said each of these words. */
        public Run expect(int wanted, String... words) {
            assertThat(code).as(all()).isEqualTo(wanted);
            for (String word : words) {
                assertThat(all()).contains(word);
            }
            assertThat(all()).doesNotContain("\tat ");
            return this;
        }
    }

    private Cli() {}

    public static Run run(Object... arguments) {
        return run(Map.of("KUBECONFIG", TestCluster.sandbox().kubeconfig().toString()), "", arguments);
    }

    /** With {@code --offline}, under which no program is installed, so they are installed first. */
    public static Run offline(Map<String, String> variables, Object... arguments) {
        Stream.of(
                        Program.HELM,
                        Program.KUSTOMIZE,
                        Program.ETCD,
                        Program.kubernetes("kube-apiserver", Program.DEFAULT_KUBERNETES))
                .forEach(TestCluster.PROGRAMS::command);
        return run(
                variables,
                "",
                Stream.concat(Stream.of(arguments), Stream.of("--offline")).toArray());
    }

    /** Starts no cluster unless the variables name one. */
    public static Run run(Map<String, String> variables, String input, Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                environment(variables),
                false);
        int code =
                Main.run(terminal, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    public static Map<String, String> environment(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put(
                "STOWAGE_CACHE", Path.of("target/test-cache").toAbsolutePath().toString());
        environment.put(
                "XDG_STATE_HOME", Path.of("target/test-state").toAbsolutePath().toString());
        environment.remove("STOWAGE_DEBUG");
        environment.putAll(variables);
        return environment;
    }

    public static List<String> javaCommand(String... options) {
        return Stream.of(
                        Stream.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:+UseSerialGC"),
                        Stream.of(options),
                        Stream.of("-cp", System.getProperty("java.class.path"), Main.class.getName()))
                .flatMap(words -> words)
                .toList();
    }

    /** The command line as a process of its own, still without arguments. */
    public static Command process(Map<String, String> variables, String... javaOptions) {
        return isolated(environment(variables), javaOptions);
    }

    /** As {@link #process}, with no variables but these. */
    public static Command isolated(Map<String, String> environment, String... javaOptions) {
        List<String> java = javaCommand(javaOptions);
        return new Command(Path.of(java.getFirst()), environment).args(java.subList(1, java.size()));
    }
}
