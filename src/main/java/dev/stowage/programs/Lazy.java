package dev.stowage.programs;

import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** A value, or a failure, computed once by the first thread that asks. */
public final class Lazy<T> implements Supplier<T> {
    private final FutureTask<T> task;

    public Lazy(Supplier<T> compute) {
        task = new FutureTask<>(compute::get);
    }

    @Override
    public T get() {
        task.run();
        return Parallel.join(task);
    }

    public boolean hasFailed() {
        return task.isDone() && !isComputed();
    }

    public boolean isComputed() {
        return task.state() == FutureTask.State.SUCCESS;
    }
}
