package dev.stowage.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.StowageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Installs a program into the user's cache: from conda-forge where a conda client exists, else from its makers. */
final class Installer {
    /** A file lock keeps other processes out, but not other threads. */
    private static final Object IN_THIS_PROCESS = new Object();

    private final Workspace workspace;
    private final Consumer<String> progress;

    Installer(Workspace workspace, Consumer<String> progress) {
        this.workspace = workspace;
        this.progress = progress;
    }

    Optional<Path> installed(Program program) {
        return Optional.of(executable(program))
                .filter(file -> Files.exists(marker(program)) && Files.isExecutable(file));
    }

    Path install(Program program) {
        synchronized (IN_THIS_PROCESS) {
            try (FileChannel lock =
                            FileChannel.open(Workspace.createPrivate(root()).resolve("lock"), CREATE, WRITE);
                    var _ = lock.lock()) {
                if (installed(program).isEmpty()) {
                    progress.accept("Installing " + program.name() + " into " + root());
                    fetch(program);
                    Files.write(marker(program), new byte[0]);
                }
                return executable(program);
            } catch (IOException e) {
                throw new StowageException(
                        "cannot install " + program.name() + ": "
                                + (e instanceof FileSystemException ? e : e.getMessage()),
                        "Install it yourself and put it on PATH.");
            }
        }
    }

    private void fetch(Program program) throws IOException {
        Optional<Path> conda = Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> Programs.candidates(workspace, name))
                .findFirst();
        if (conda.isPresent()) {
            Workspace.delete(prefix(program));
            Command.Result result = new Command(conda.get(), workspace.environment())
                    .args("create", "-q", "-y", "-p", prefix(program).toString())
                    .args("--override-channels", "-c", "conda-forge", program.condaPackage())
                    .timeLimit(Duration.ofMinutes(15))
                    .run();
            if (result.failed()) {
                throw new IOException(result.errors().strip());
            }
        } else {
            String os = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
            String architecture = System.getProperty("os.arch").matches("aarch64|arm64") ? "arm64" : "amd64";
            Program.Download download = program.release()
                    .find(os, architecture)
                    .orElseThrow(
                            () -> new IOException("its makers publish no build for " + os + "; install micromamba"));
            Workspace.write(executable(program), unpack(program, download.url(), verified(download)));
            Files.setPosixFilePermissions(executable(program), PosixFilePermissions.fromString("rwx------"));
        }
    }

    private byte[] verified(Program.Download download) throws IOException {
        String file = download.url().substring(download.url().lastIndexOf('/') + 1);
        byte[] content = get(download.url());
        String checksum = Digest.sha256(content);
        if (new String(get(download.checksums()), UTF_8)
                .lines()
                .map(String::strip)
                .noneMatch(line -> line.equals(checksum) || (line.startsWith(checksum) && line.endsWith(file)))) {
            throw new IOException(download.url() + " does not match its published checksum");
        }
        return content;
    }

    private static byte[] unpack(Program program, String url, byte[] content) throws IOException {
        if (!url.endsWith(".tar.gz")) {
            return content;
        }
        try (var tar = new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(content)))) {
            for (var entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile() && ("/" + entry.getName()).endsWith("/" + program.name())) {
                    return tar.readAllBytes();
                }
            }
        }
        throw new IOException(url + " holds no " + program.name());
    }

    private byte[] get(String url) throws IOException {
        Web.Reply reply = new Web(workspace.environment(), _ -> {}).send("GET", URI.create(url), Map.of(), "");
        if (reply.status() != 200) {
            throw new IOException(url + " answered " + reply.status());
        }
        return reply.body();
    }

    private Path root() {
        return workspace.userCache().resolve("programs");
    }

    private Path prefix(Program program) {
        return root().resolve(program.condaPackage().replace('=', '-'));
    }

    private Path executable(Program program) {
        return prefix(program).resolve("bin").resolve(program.name());
    }

    /** Written last, so that an interrupted installation is made again. */
    private Path marker(Program program) {
        return prefix(program).resolve(".complete");
    }
}
