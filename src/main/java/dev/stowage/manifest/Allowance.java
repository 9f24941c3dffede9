package dev.stowage.manifest;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Bounds all the YAML and JSON that one piece of work parses, on whichever threads it starts. Unbounded by default. */
public final class Allowance {
    /** What one value counts as, beyond its text: parsed, it takes far more room than written. */
    static final int VALUE_BYTES = 32;

    private static final InheritableThreadLocal<Allowance> CURRENT = new InheritableThreadLocal<>();

    private final int mebibytes;
    private final AtomicLong spent = new AtomicLong();

    private Allowance(int mebibytes) {
        this.mebibytes = mebibytes;
    }

    public static <T> T within(int mebibytes, Supplier<T> work) {
        CURRENT.set(new Allowance(mebibytes));
        try {
            return work.get();
        } finally {
            CURRENT.remove();
        }
    }

    /** Called before the text is parsed, so its values are estimated from what separates them. */
    static void spend(String text, Origin origin) {
        if (CURRENT.get() != null) {
            long values = text.chars().filter(c -> "\n,{[".indexOf(c) >= 0).count();
            spend(text.length() + VALUE_BYTES * values, origin);
        }
    }

    static void spend(long bytes, Origin origin) {
        Allowance current = CURRENT.get();
        if (current != null && current.spent.addAndGet(bytes) > (long) current.mebibytes << 20) {
            throw new StowageException(
                    origin,
                    "the project is larger than the " + current.mebibytes + " MiB that one render may take",
                    "Split it, or have the controller's --render-size raised.");
        }
    }
}
