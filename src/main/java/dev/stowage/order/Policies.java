package dev.stowage.order;

/** An object that an admission policy denies as the cluster stands follows this run's change to that policy. */
final class Policies {
    private Policies() {}

    static void add(Board board) {
        for (Board.Sending sending : board.applies(_ -> true)) {
            if (sending.node().step() instanceof Step.Apply apply
                    && apply.write().rejection() != null) {
                apply.write().rejection().deniers().stream()
                        .flatMap(denier -> board.applyOf(denier).stream())
                        .forEach(policy -> board.prefer(
                                policy.node(), sending.node(), "that policy denies it until it is changed"));
            }
        }
    }
}
