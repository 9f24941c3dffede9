package dev.stowage.unit;

/**
 * One of Helm's {@code --set} flags. None reaches a command line if it is {@link Flag#VERBATIM}.
 *
 * @param expression in Helm's syntax, such as {@code a.b=1,c={x,y}}
 */
public record Setting(Flag flag, String expression) {

    public enum Flag {
        JSON,
        TYPED,
        STRING,
        /** {@code name=text}, with the text taken as it is, at the precedence of {@code --set-file}. For secrets too. */
        VERBATIM,
        LITERAL
    }
}
