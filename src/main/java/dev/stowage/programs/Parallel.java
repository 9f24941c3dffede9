package dev.stowage.programs;

import dev.stowage.manifest.StowageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs work on virtual threads, and hands failures back unwrapped. */
public final class Parallel {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    private Parallel() {}

    public static <T> Future<T> start(Supplier<T> work) {
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread.startVirtualThread(task);
        return task;
    }

    public static <T> T join(Future<T> task) {
        try {
            return task.get();
        } catch (InterruptedException _) {
            task.cancel(true);
            throw StowageException.interrupted();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        }
    }

    /** Starts items in order, at most {@code width} at once. A failure is thrown, and stops the rest. */
    public static <T, R> List<R> map(Collection<T> items, int width, Function<T, R> work) {
        if (items.size() <= 1) {
            return items.stream().map(work).toList();
        }
        Semaphore slots = new Semaphore(width);
        List<Future<R>> tasks = new ArrayList<>();
        try {
            for (T item : items) {
                slots.acquire();
                tasks.add(start(() -> {
                    try {
                        return work.apply(item);
                    } finally {
                        slots.release();
                    }
                }));
            }
            return tasks.stream().map(Parallel::join).toList();
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        } finally {
            tasks.forEach(task -> task.cancel(true));
        }
    }

    public static <T> void each(Collection<T> items, int width, Consumer<T> work) {
        var _ = map(items, width, item -> {
            work.accept(item);
            return item;
        });
    }

    public static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException _) {
            throw StowageException.interrupted();
        }
    }
}
