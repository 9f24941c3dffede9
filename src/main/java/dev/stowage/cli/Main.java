package dev.stowage.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stowage.cluster.Cluster;
import dev.stowage.manifest.Json;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.Yaml;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The entry point. */
@Command(
        name = "stowage",
        description = "Installs and upgrades a whole Kubernetes platform in one run, and gets CRDs right.",
        footer = {
            "",
            "Examples:",
            "  stowage apply examples/gateway --sandbox",
            "  stowage plan stowage.yaml",
            "  stowage apply oci://example.com/charts/app --version 1.2.0 -n app -f values.yaml"
        })
public final class Main {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Main() {}

    /** Describing a command to picocli takes time, so a run describes only the one it was asked for. */
    private static Map<String, Supplier<Object>> commands(Session session) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("render", () -> new RenderCommand(session));
        commands.put("check", () -> new CheckCommand(session));
        commands.put("plan", () -> new PlanCommand(session));
        commands.put("apply", () -> new ApplyCommand(session));
        commands.put("status", () -> new StatusCommand(session));
        commands.put("history", () -> new HistoryCommand(session));
        commands.put("rollback", () -> new RollbackCommand(session));
        commands.put("delete", () -> new DeleteCommand(session));
        commands.put("forget", () -> new ForgetCommand(session));
        commands.put("crd", () -> CrdCommand.of(session));
        commands.put("sandbox", () -> new SandboxCommand(session));
        commands.put("controller", () -> new ControllerCommand(session));
        commands.put("ui", () -> new UiCommand(session));
        commands.put("completion", () -> new CompletionCommand(session, () -> describe(commands.values())));
        return commands;
    }

    private static CommandLine describe(Collection<Supplier<Object>> commands) {
        CommandLine line = new CommandLine(new Main());
        commands.forEach(command -> line.addSubcommand(command.get()));
        line.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec().usageMessage().abbreviateSynopsis(true));
        return line;
    }

    @SuppressWarnings("SystemConsoleNull") // null again since Java 25
    public static void main(String[] arguments) {
        if (arguments.length > 1) {
            Thread.ofPlatform().daemon().start(Main::loadAhead);
        }
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        Console console = System.console();
        Terminal terminal = new Terminal(
                System.in,
                stream(FileDescriptor.out),
                stream(FileDescriptor.err),
                System.getenv(),
                console != null && console.isTerminal());
        Thread worker = Thread.currentThread();
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(worker, ended)));
        int code = run(terminal, arguments);
        ended.countDown();
        System.exit(code);
    }

    /** While the arguments are parsed, a second core sets up what nearly every command needs next. */
    private static void loadAhead() {
        var _ = Json.parse(Json.bytes(Yaml.map("a: [b]", new Origin("", 1))));
        Cluster.loadAhead();
    }

    /** On Ctrl-C the command is interrupted, and given time to release its Lease and end its sandbox. */
    private static void stop(Thread worker, CountDownLatch ended) {
        try {
            if (ended.getCount() > 0) {
                worker.interrupt();
                var _ = ended.await(15, TimeUnit.SECONDS);
            }
        } catch (InterruptedException _) {
            // The process is ending either way.
        }
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(new FileOutputStream(descriptor), true, UTF_8);
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(Terminal terminal, String... arguments) {
        if (arguments.length == 1 && List.of("--version", "-V", "version").contains(arguments[0])) {
            terminal.out()
                    .println("stowage "
                            + requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(development)"));
            return 0;
        }
        try (Session session = new Session(terminal)) {
            Map<String, Supplier<Object>> commands = commands(session);
            Supplier<Object> named = arguments.length == 0 ? null : commands.get(arguments[0]);
            CommandLine line = describe(named == null ? commands.values() : List.of(named));
            return line.setOut(new PrintWriter(terminal.out(), true, UTF_8))
                    .setErr(new PrintWriter(terminal.err(), true, UTF_8))
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setUsageHelpWidth(110)
                    .registerConverter(Duration.class, Durations::parse)
                    .setParameterExceptionHandler((e, _) -> misused(e, terminal))
                    .setExecutionExceptionHandler((e, command, _) -> session.fail(e, command))
                    .execute(arguments.length == 0 ? new String[] {"--help"} : arguments);
        }
    }

    private static int misused(CommandLine.ParameterException e, Terminal terminal) {
        terminal.err().println("error: " + e.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(e, terminal.err());
        terminal.err().println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return 1;
    }
}
