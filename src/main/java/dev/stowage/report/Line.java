package dev.stowage.report;

/** One line of a listing. Its text is the users', and not yet fit for any format. */
record Line(Tone tone, int depth, String text) {
    static final Line BLANK = new Line(Tone.PLAIN, 0, "");

    enum Tone {
        PLAIN(""),
        STRONG("1"),
        FAINT("2"),
        ADDED("32"),
        CHANGED("33"),
        REMOVED("31"),
        ALARM("1;31"),
        CAUTION("1;33");

        private final String code;

        Tone(String code) {
            this.code = code;
        }
    }

    String print(boolean colour) {
        String shown = Words.visible(text);
        return "  ".repeat(depth)
                + (colour && tone != Tone.PLAIN ? "\033[" + tone.code + "m" + shown + "\033[0m" : shown) + "\n";
    }
}
