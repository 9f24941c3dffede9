package dev.stowage.apply;

/** How far an object is from what its spec asks. */
public record Health(State state, String detail) {
    public static final Health READY = new Health(State.READY, "");

    public enum State {
        READY,
        PROGRESSING,
        /** Will not become ready without a change. */
        FAILED
    }

    static Health progressing(String detail) {
        return new Health(State.PROGRESSING, detail);
    }

    static Health failed(String detail) {
        return new Health(State.FAILED, detail);
    }
}
