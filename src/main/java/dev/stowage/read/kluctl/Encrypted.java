package dev.stowage.read.kluctl;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import tools.jackson.databind.JsonNode;

/** Keeps SOPS ciphertext, which Kluctl would decrypt, from reaching the cluster as if it were the value. */
final class Encrypted {
    private Encrypted() {}

    static void refuse(JsonNode document, Origin origin) {
        if (document.path("sops").has("mac")) {
            throw fault(origin);
        }
    }

    static StowageException fault(Origin origin) {
        return new StowageException(
                origin,
                "SOPS is not supported in Kluctl projects",
                "Decrypt the file before the run, with sops decrypt --in-place.");
    }
}
