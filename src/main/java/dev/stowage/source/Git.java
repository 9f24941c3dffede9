package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Command;
import dev.stowage.programs.Workspace;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs the user's git, which brings their credential helpers, SSH settings and proxies; or, for a tenant, none of them. */
final class Git implements AutoCloseable {
    /** Set when Stowage runs in a git hook, where they would point every command at the user's repository. */
    private static final Pattern OF_A_REPOSITORY =
            Pattern.compile("GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|SHALLOW_FILE)");

    private final Path program;
    private final Path scratch;
    private final Map<String, String> environment;

    Git(Fetcher fetcher) {
        program = fetcher.programs()
                .onPath("git")
                .orElseThrow(() ->
                        new StowageException("git is not on PATH", "Install it, or map the repository with --source."));
        scratch = fetcher.workspace().scratch("git");
        Workspace workspace = fetcher.workspace();
        environment = new HashMap<>(fetcher.isConfined() ? workspace.tenantEnvironment() : workspace.environment());
        environment.keySet().removeIf(OF_A_REPOSITORY.asMatchPredicate());
        if (fetcher.mode() == Fetcher.Mode.OFFLINE) {
            environment.putAll(Map.of("GIT_ALLOW_PROTOCOL", "file", "GIT_LFS_SKIP_SMUDGE", "1"));
        }
        environment.putAll(Map.of(
                "GIT_TERMINAL_PROMPT",
                "0",
                "GIT_CEILING_DIRECTORIES",
                scratch.resolve("..").normalize().toString()));
        // The files must be the same on every machine, and none of the user's hooks has business here.
        set("core.autocrlf", "false");
        set("core.eol", "lf");
        set("core.hooksPath", "/dev/null");
        set("maintenance.auto", "false");
        set("http.lowSpeedLimit", "1");
        set("http.lowSpeedTime", "60");
    }

    /** An empty folder that is in no repository, and goes when this is closed. */
    Path scratch() {
        return scratch;
    }

    /** Through the environment, since other users can read a process's arguments. */
    void set(String key, String value) {
        int count = Integer.parseInt(environment.getOrDefault("GIT_CONFIG_COUNT", "0"));
        environment.put("GIT_CONFIG_KEY_" + count, key);
        environment.put("GIT_CONFIG_VALUE_" + count, value);
        environment.put("GIT_CONFIG_COUNT", String.valueOf(count + 1));
    }

    void use(Credential credential, Location remote) {
        String server = remote.scheme() + "://" + remote.host();
        if (remote.isHttp() && credential.isBearer()) {
            set("http." + server + ".extraHeader", "Authorization: " + credential.header());
            set("http.followRedirects", "false");
        } else if (remote.isHttp() && credential.hasLogin()) {
            if (!credential.password().isEmpty()) {
                set("credential.helper", ""); // so that the user's helpers neither answer nor save the password
            }
            String login = encode(credential.username()) + ":" + encode(credential.password());
            environment.put("STOWAGE_LOGIN", file("login", server.replace("://", "://" + login + "@")));
            set("credential." + server + ".username", credential.username());
            set("credential.helper", "store --file=\"$STOWAGE_LOGIN\"");
        }
        if (!credential.sshKey().isEmpty()) {
            environment.put("STOWAGE_KEY", file("key", credential.sshKey()));
            String command = "ssh -F /dev/null -i \"$STOWAGE_KEY\" -o IdentitiesOnly=yes -o IdentityAgent=none"
                    + " -o BatchMode=yes -o StrictHostKeyChecking=yes";
            if (!credential.knownHosts().isEmpty()) {
                environment.put("STOWAGE_HOSTS", file("hosts", credential.knownHosts()));
                command += " -o \"UserKnownHostsFile=$STOWAGE_HOSTS\"";
            }
            environment.put("GIT_SSH_COMMAND", command);
            environment.computeIfPresent(
                    "GIT_ALLOW_PROTOCOL", (_, allowed) -> allowed.equals("file") ? allowed : allowed + ":ssh");
        }
        Credential.Tls tls = credential.tls();
        Map.of("GIT_SSL_CAINFO", tls.authorities(), "GIT_SSL_CERT", tls.certificate(), "GIT_SSL_KEY", tls.key())
                .forEach((variable, pem) -> {
                    if (!pem.isEmpty()) {
                        environment.put(variable, file(variable, pem));
                    }
                });
        if (tls.unverified()) {
            environment.put("GIT_SSL_NO_VERIFY", "1");
        }
    }

    Command.Result run(Path folder, String... arguments) {
        return new Command(program, environment).in(folder).args(arguments).run();
    }

    /** What a command prints, if it succeeds. */
    Optional<String> ask(Path folder, String... arguments) {
        return Optional.of(run(folder, arguments))
                .filter(result -> !result.failed())
                .map(result -> result.output().strip());
    }

    String require(Location source, Path folder, String... arguments) {
        Command.Result result = run(folder, arguments);
        if (result.failed()) {
            List<String> lines = new ArrayList<>(result.errors()
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .limit(4)
                    .toList());
            lines.replaceAll(line -> line.replaceFirst("^(fatal|error): ", ""));
            throw new StowageException(
                    "cannot read " + source + ": " + String.join("; ", lines),
                    "Check the URL and its credentials, or map it with --source " + source + "=DIR.");
        }
        return result.output();
    }

    private String file(String name, String content) {
        return Workspace.write(scratch.resolve(name), (content.strip() + "\n").getBytes(UTF_8))
                .toString();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    @Override
    public void close() {
        Workspace.delete(scratch);
    }
}
