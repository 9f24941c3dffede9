package dev.stowage.cluster;

import io.fabric8.kubernetes.client.OAuthTokenProvider;
import java.time.Instant;
import java.util.function.Supplier;

/** A bearer token that is fetched again when it expires or is refused, by one thread for all. */
final class Tokens implements OAuthTokenProvider {
    record Token(String value, Instant expires) {
        @Override
        public String toString() {
            return "a token";
        }
    }

    private final Supplier<Token> source;
    private Token current;

    Tokens(Token first, Supplier<Token> source) {
        this.source = source;
        current = first;
    }

    @Override
    public synchronized String getToken() {
        if (Instant.now().isAfter(current.expires())) {
            current = source.get();
        }
        return current.value();
    }

    /** Says whether there is now another token to try. */
    synchronized boolean replace(String refused) {
        if (current.value().equals(refused)) {
            current = source.get();
        }
        return !current.value().equals(refused);
    }
}
