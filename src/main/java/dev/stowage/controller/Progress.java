package dev.stowage.controller;

import dev.stowage.apply.Event;
import dev.stowage.manifest.StowageException;
import dev.stowage.order.Node;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Shows a run that writes for more than a moment as Reconciling, and gives its turn away once it only waits. */
final class Progress implements Consumer<Event>, AutoCloseable {
    private static final long TICK_MILLIS = 250;
    private static final int TICKS_A_STATUS = 8;

    private final Turns.Turn turn;
    private final Consumer<String> show;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread thread = Thread.startVirtualThread(this::keepShowing);
    private volatile String doing = "";
    private volatile boolean waiting;

    Progress(Turns.Turn turn, Consumer<String> show) {
        this.turn = turn;
        this.show = show;
    }

    @Override
    public void accept(Event event) {
        switch (event) {
            case Event.Begun _ -> doing = "Applying";
            case Event.Message(String text) -> waitFor(text);
            case Event.Waiting(Node node, String reason) -> waitFor("Waiting for " + node + ": " + reason);
            default -> {}
        }
    }

    private void waitFor(String what) {
        doing = what;
        waiting = true;
    }

    private void keepShowing() {
        try {
            for (int tick = 1; !ended.await(TICK_MILLIS, TimeUnit.MILLISECONDS); tick++) {
                if (waiting) {
                    turn.close();
                }
                if (tick % TICKS_A_STATUS == 0 && !doing.isEmpty()) {
                    show.accept(doing);
                }
            }
        } catch (InterruptedException | StowageException _) {
            // The run's end is reported whatever became of its progress.
        }
    }

    /** Returns once no progress can overwrite the result. */
    @Override
    public void close() {
        turn.close();
        ended.countDown();
        try {
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
