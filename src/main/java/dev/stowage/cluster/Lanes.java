package dev.stowage.cluster;

import io.fabric8.kubernetes.client.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Spreads watches over connections. An API server allows 100 streams on one, and Java's client opens no second. */
final class Lanes implements AutoCloseable {
    /** Leaves room for the requests that share the first connection. */
    private static final int FIRST = 40;

    private static final int OTHERS = 90;

    record Lane(HttpClient http, Semaphore room) implements AutoCloseable {
        @Override
        public void close() {
            room.release();
        }
    }

    private final List<Lane> lanes = new ArrayList<>();
    private final Supplier<HttpClient> connect;

    Lanes(HttpClient first, Supplier<HttpClient> connect) {
        this.connect = connect;
        lanes.add(new Lane(first, new Semaphore(FIRST)));
    }

    /** Room for one stream, until it is closed. */
    synchronized Lane take() {
        for (Lane lane : lanes) {
            if (lane.room().tryAcquire()) {
                return lane;
            }
        }
        lanes.add(new Lane(connect.get(), new Semaphore(OTHERS - 1)));
        return lanes.getLast();
    }

    @Override
    public synchronized void close() {
        lanes.forEach(lane -> lane.http().close());
    }
}
