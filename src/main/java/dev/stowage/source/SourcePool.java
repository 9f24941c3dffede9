package dev.stowage.source;

import dev.stowage.manifest.Redactor;
import dev.stowage.programs.Lazy;
import dev.stowage.programs.Programs;
import dev.stowage.programs.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What the runs of one process share: answers from servers, and checkouts. However many runs read one source with the
 * same credentials, it is asked once, fetched once and unpacked once.
 */
public final class SourcePool {
    private static final Duration IDLE = Duration.ofMinutes(15);

    private final Workspace workspace;
    private final Shared<String> answers = new Shared<>(_ -> {});
    private final Shared<Path> folders = new Shared<>(Workspace::delete);

    /** Keeps checkouts in the scratch of this workspace, which must outlive every run. */
    public SourcePool(Workspace workspace) {
        this.workspace = workspace;
    }

    /**
     * Starts one run.
     *
     * @param notBefore what a server said before this moment, such as where a branch is, is asked again
     */
    public Visit visit(Instant notBefore) {
        return new Visit(notBefore);
    }

    /** One run's use of the pool. Its checkouts exist until it is closed. */
    public final class Visit implements AutoCloseable {
        private final Instant notBefore;
        private final Map<String, Slot<String>> asked = new ConcurrentHashMap<>();
        private final Map<String, Slot<Path>> opened = new ConcurrentHashMap<>();

        private Visit(Instant notBefore) {
            this.notBefore = notBefore;
        }

        /**
         * Sources for a tenant. They are all remote, are opened only with what {@link Sources#with} is given, and let
         * no path out of their checkouts.
         */
        public Sources confined(Programs programs, Redactor redactor) {
            return new Sources(
                    new Fetcher(programs, redactor, this, Fetcher.Mode.CONFINED, List.of()),
                    new Mappings(Map.of()),
                    List.of(),
                    false);
        }

        String answer(String key, Supplier<String> ask) {
            return asked.computeIfAbsent(key, _ -> answers.take(key, notBefore, ask))
                    .get();
        }

        Path folder(String key, Consumer<Path> fill) {
            return opened.computeIfAbsent(key, _ -> folders.take(key, Instant.MIN, () -> filled(fill)))
                    .get();
        }

        /** How many things that may change, such as where a branch is, the run has asked for. */
        public int questions() {
            return asked.size();
        }

        Optional<Path> folderHolding(Path real) {
            return opened.values().stream()
                    .filter(slot -> slot.value.isComputed())
                    .map(Slot::get)
                    .filter(real::startsWith)
                    .findFirst();
        }

        @Override
        public void close() {
            answers.release(asked);
            folders.release(opened);
        }
    }

    private Path filled(Consumer<Path> fill) {
        Path folder = workspace.scratch("source");
        try {
            fill.accept(folder);
            return folder;
        } catch (RuntimeException e) {
            Workspace.delete(folder);
            throw e;
        }
    }

    private static final class Slot<T> {
        final Instant started = Instant.now();
        final Lazy<T> value;
        int users;
        Instant released = started;

        Slot(Supplier<T> compute) {
            value = new Lazy<>(compute);
        }

        T get() {
            return value.get();
        }
    }

    private static final class Shared<T> {
        private final Map<String, Slot<T>> slots = new HashMap<>();
        private final Consumer<T> discard;
        private Instant swept = Instant.now();

        Shared(Consumer<T> discard) {
            this.discard = discard;
        }

        /** A failure is shared only by the runs that were waiting for it. */
        synchronized Slot<T> take(String key, Instant notBefore, Supplier<T> compute) {
            Slot<T> slot = slots.get(key);
            if (slot == null || slot.started.isBefore(notBefore) || slot.value.hasFailed()) {
                slot = new Slot<>(compute);
                slots.put(key, slot);
            }
            slot.users++;
            return slot;
        }

        synchronized void release(Map<String, Slot<T>> taken) {
            Instant now = Instant.now();
            for (Slot<T> slot : taken.values()) {
                slot.users--;
                slot.released = now;
            }
            taken.clear();
            if (swept.plusSeconds(60).isBefore(now)) {
                swept = now;
                slots.values().removeIf(slot -> discardIfIdle(slot, now));
            }
        }

        private boolean discardIfIdle(Slot<T> slot, Instant now) {
            boolean idle = slot.users == 0 && slot.released.plus(IDLE).isBefore(now);
            if (idle && slot.value.isComputed()) {
                discard.accept(slot.get());
            }
            return idle;
        }
    }
}
