package dev.stowage.cli;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Setup;
import dev.stowage.manifest.Limits;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import dev.stowage.programs.Program;
import dev.stowage.programs.Programs;
import dev.stowage.read.Arguments;
import dev.stowage.source.Sources;
import dev.stowage.unit.Options;
import dev.stowage.unit.Setting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What to read, and how. */
final class InputFlags {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "A chart, kustomization, manifest, folder, stowage.yaml, Argo CD, Flux or Kluctl file, Terraform JSON, or - for standard input.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "Names the project, and a bare chart or folder. Default: PATH's last part.")
    String name = "";

    @Option(
            names = {"-f", "--values"},
            paramLabel = "FILE",
            split = ",",
            description = "A values file for a bare chart.")
    List<Path> values = new ArrayList<>();

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A value, as in Helm.")
    List<String> typed = new ArrayList<>();

    @Option(names = "--set-string", paramLabel = "KEY=VALUE", description = "A value that stays text.")
    List<String> strings = new ArrayList<>();

    @Option(names = "--set-json", paramLabel = "KEY=JSON", description = "A value in JSON.")
    List<String> json = new ArrayList<>();

    @Option(names = "--set-file", paramLabel = "KEY=FILE", description = "A value read from a file.")
    List<String> files = new ArrayList<>();

    @Option(names = "--set-literal", paramLabel = "KEY=TEXT", description = "A value taken as it is, commas too.")
    List<String> literals = new ArrayList<>();

    @Option(names = "--version", paramLabel = "VERSION", description = "The version, or range, of a remote chart.")
    String version = "";

    @Option(names = "--repo", paramLabel = "URL", description = "The repository of a remote chart.")
    String repository = "";

    @Option(
            names = "--no-expand",
            description = "Apply Argo CD and Flux objects as they are, instead of reading them as units.")
    boolean noExpand;

    @Option(
            names = "--only",
            paramLabel = "UNIT",
            split = ",",
            description = "Act on these units; the others still supply context.")
    List<String> only = new ArrayList<>();

    @Option(
            names = "--crds",
            paramLabel = "include|only|skip",
            description = "What to do with CRDs and all else in crds/. Default: include.")
    Options.Crds crds = Options.Crds.INCLUDE;

    @Option(
            names = "--provides",
            paramLabel = "GROUP",
            split = ",",
            description = "An API group whose kinds are defined at run time.")
    List<String> provides = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "URL=DIR",
            description = "Use a local folder for a repository or artifact.")
    Map<String, Path> sources = new LinkedHashMap<>();

    @Option(names = "--offline", description = "Fetch nothing: use mapped and cached sources.")
    boolean offline;

    @Option(names = "--target", paramLabel = "NAME", description = "A Kluctl target.")
    String target = "";

    @Option(names = "--arg", paramLabel = "NAME=VALUE", description = "An argument of the Kluctl target.")
    List<String> arguments = new ArrayList<>();

    @Option(
            names = "--kube-version",
            paramLabel = "VERSION",
            description = "The Kubernetes version of a sandbox, or to render for. Default: ${DEFAULT-VALUE}.")
    String kubeVersion = Program.DEFAULT_KUBERNETES;

    Options options(Options base) {
        return new Options(base.switches(), crds, only, base.allow(), provides, base.timeout(), kubeVersion);
    }

    /** In a preview, a working tree also stands in for its remote's default branch. */
    Setup setup(Session session, Programs programs, Target cluster, Options base, boolean preview) {
        List<Path> local = paths.stream()
                .filter(path -> !path.contains("://"))
                .map(path -> Path.of(path.equals("-") ? "" : path))
                .toList();
        Sources found = new Sources(programs, session.redactor, new Sources.Options(sources, offline, local, preview));
        return new Setup(
                programs, found, cluster, options(base), session.redactor, target, arguments, session.events());
    }

    Arguments arguments(Session session, String namespace) {
        return arguments(namespace, session.terminal.in());
    }

    /** For reading more than once, which standard input does not allow by itself. */
    Supplier<Arguments> repeatable(Session session, String namespace) {
        try {
            byte[] piped = paths.contains("-") ? session.terminal.in().readNBytes(Limits.FILE_BYTES + 1) : new byte[0];
            return () -> arguments(namespace, new ByteArrayInputStream(piped));
        } catch (IOException e) {
            throw StowageException.io("read standard input", e);
        }
    }

    private Arguments arguments(String namespace, InputStream standardInput) {
        List<Setting> settings = new ArrayList<>();
        json.forEach(text -> settings.add(new Setting(Setting.Flag.JSON, text)));
        typed.forEach(text -> settings.add(new Setting(Setting.Flag.TYPED, text)));
        strings.forEach(text -> settings.add(new Setting(Setting.Flag.STRING, text)));
        files.stream()
                .flatMap(text -> Arrays.stream(text.split(",(?=[^,=]+=)")))
                .forEach(text -> settings.add(fromFile(text)));
        literals.forEach(text -> settings.add(new Setting(Setting.Flag.LITERAL, text)));
        return new Arguments(paths, name, namespace, values, settings, version, repository, !noExpand, standardInput);
    }

    /** The content is what counts for the unit's fingerprint, not the file's name. */
    private static Setting fromFile(String text) {
        int file = text.indexOf('=') + 1;
        if (file == 0) {
            throw new StowageException("--set-file " + text + " names no file", "Write it as KEY=FILE.");
        }
        return new Setting(Setting.Flag.VERBATIM, text.substring(0, file) + Text.read(Path.of(text.substring(file))));
    }
}
