package dev.stowage.guard;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps a finding's evidence short. */
final class Evidence {
    private static final int LINES = 5;

    private Evidence() {}

    static <T> List<String> of(List<T> facts, Function<T, String> wording) {
        Stream<String> more =
                facts.size() > LINES ? Stream.of("and " + (facts.size() - LINES) + " more") : Stream.empty();
        return Stream.concat(facts.stream().limit(LINES).map(wording), more).toList();
    }
}
