package dev.stowage.schema;

/**
 * One way in which an object does not fit a schema. The problem never quotes the value, which may be secret.
 *
 * @param tolerated the server lets it pass, because the update leaves the value as it was (ratcheting)
 */
public record Violation(FieldPath path, String problem, boolean tolerated) {
    @Override
    public String toString() {
        return path + ": " + problem;
    }
}
