package dev.stowage.unit;

/** A unit's name, and the namespace where its record is kept. */
public record UnitId(String namespace, String name) {

    public static UnitId parse(String text) {
        int slash = text.indexOf('/');
        return new UnitId(text.substring(0, Math.max(0, slash)), text.substring(slash + 1));
    }

    /** Whether the user means this unit by {@code name} or {@code namespace/name}. */
    public boolean isCalled(String typed) {
        return typed.equals(name) || typed.equals(toString());
    }

    @Override
    public String toString() {
        return namespace + "/" + name;
    }
}
