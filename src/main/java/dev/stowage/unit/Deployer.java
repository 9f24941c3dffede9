package dev.stowage.unit;

import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Recognises the marks of another tool on live objects. Called from many threads. */
public interface Deployer {

    /**
     * Present only if that tool would still act on the object.
     *
     * @param metadata of a live object that the run is about to take over or change
     */
    Optional<Claim> claimOn(JsonNode metadata);
}
