package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stowage.manifest.Digest;
import dev.stowage.manifest.Redactor;
import dev.stowage.manifest.StowageException;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Decides, for every kind of source, when a server is asked and when an earlier result will do. */
record Fetcher(Programs programs, Redactor redactor, SourcePool.Visit visit, Mode mode, List<Credential> credentials) {

    enum Mode {
        ONLINE,
        OFFLINE,
        /** For a tenant: online, but with nothing of the process's own. */
        CONFINED
    }

    Workspace workspace() {
        return programs.workspace();
    }

    boolean isConfined() {
        return mode == Mode.CONFINED;
    }

    Fetcher with(Credential credential) {
        credential.secrets().forEach(redactor::hide);
        return new Fetcher(
                programs,
                redactor,
                visit,
                mode,
                Stream.concat(Stream.of(credential), credentials.stream()).toList());
    }

    /** Parses a URL, and refuses one that this run may not read. */
    Location admit(String url) {
        Location location = Location.of(url);
        if (url.isBlank() || url.strip().chars().anyMatch(Character::isISOControl)) {
            throw new StowageException("expected the URL of a source, found '" + location + "'", "");
        }
        if (isConfined() && location.isLocal()) {
            throw new StowageException("the source " + location + " is on the controller's own disk", "Name a server.");
        }
        return location;
    }

    /** What was given for this source in particular: in its URL, else for the longest URL that covers it. */
    Optional<Credential> given(Location source) {
        source.credential().ifPresent(credential -> credential.secrets().forEach(redactor::hide));
        Optional<Credential> covering = credentials.stream()
                .filter(credential -> source.isWithin(Location.of(credential.url())))
                .max(Comparator.comparingInt(
                        credential -> Location.of(credential.url()).key().length()));
        return source.credential()
                .filter(inUrl -> !inUrl.password().isEmpty() || covering.isEmpty())
                .or(() -> covering);
    }

    /** Something that may change, such as where a tag points. It is asked once a run; {@code ask} is shown the last answer. */
    String answer(Location source, String question, UnaryOperator<String> ask) {
        return visit.answer(key(source, question, true), () -> {
            Cache cache = new Cache(workspace());
            String name = key(source, question, isConfined());
            Optional<String> last = cache.read(name).map(bytes -> new String(bytes, UTF_8));
            if (isOutOfReach(source)) {
                return last.orElseThrow(() -> new MissingSourceException(source.toString(), source.toString()));
            }
            String answer = ask.apply(last.orElse(""));
            if (!last.equals(Optional.of(answer))) {
                cache.write(name, answer.getBytes(UTF_8));
            }
            return answer;
        });
    }

    /** Something that cannot change, since {@code id} is its digest or commit. */
    byte[] content(Location source, String id, Supplier<byte[]> download) {
        Cache cache = new Cache(workspace());
        String name = key(source, id, isConfined());
        return cache.read(name).orElseGet(() -> {
            byte[] content = download.get();
            cache.write(name, content);
            return content;
        });
    }

    /** A folder that {@code fill} writes once, under a name that tells the user where its files came from. */
    Path folder(Location source, String id, Consumer<Path> fill) {
        String name = source.lastPart().replaceFirst("\\.git$", "").replaceAll("^\\.|^$|[^\\w.-]", "_");
        return visit.folder(key(source, id, true), parent -> fill.accept(Workspace.createPrivate(parent.resolve(name))))
                .resolve(name);
    }

    boolean isOutOfReach(Location source) {
        return mode == Mode.OFFLINE && !source.isLocal();
    }

    void requireInReach(Location source, String what) {
        if (isOutOfReach(source)) {
            throw new MissingSourceException(source.toString(), what);
        }
    }

    /** Tenants share an entry only if they ask the very same URL with the very same credentials. */
    private String key(Location source, String what, boolean byCredentials) {
        return Digest.of(
                isConfined()
                        ? "confined " + source.url()
                        : source.host() + "/" + source.path().replaceFirst("\\.git$", ""),
                what,
                byCredentials ? given(source).map(Credential::digest).orElse("") : "");
    }
}
