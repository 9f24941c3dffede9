package dev.stowage.manifest;

import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Edits a JSON tree at JSON pointers. */
public final class Pointers {
    private Pointers() {}

    /** Gives {@code to} the value that {@code from} has there, if it has one and {@code to} has a place for it. */
    public static void copy(JsonNode from, JsonNode to, String pointer) {
        JsonPointer at = JsonPointer.compile(pointer);
        JsonNode value = from.at(at);
        if (value.isMissingNode() || at.matches()) {
            return;
        }
        JsonNode parent = to.at(at.head());
        int index = at.last().getMatchingIndex();
        if (parent instanceof ObjectNode object) {
            object.set(at.last().getMatchingProperty(), value);
        } else if (parent instanceof ArrayNode array && array.has(index)) {
            array.set(index, value);
        }
    }

    /** Removes a map's entry. An item of a list stays, since the others would move. */
    public static void remove(JsonNode from, String pointer) {
        JsonPointer at = JsonPointer.compile(pointer);
        if (!at.matches() && from.at(at.head()) instanceof ObjectNode parent) {
            parent.remove(at.last().getMatchingProperty());
        }
    }
}
