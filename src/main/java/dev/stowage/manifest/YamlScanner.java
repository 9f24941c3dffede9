package dev.stowage.manifest;

import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.scanner.Scanner;
import org.yaml.snakeyaml.scanner.ScannerException;
import org.yaml.snakeyaml.scanner.ScannerImpl;
import org.yaml.snakeyaml.tokens.Token;

/** SnakeYAML's scanner, but taking tabs where YAML and kubectl do: between words, and inside brackets. */
public final class YamlScanner implements Scanner {
    static final LoaderOptions OPTIONS = options();

    static {
        // Not in the standard, but kubectl takes it.
        ScannerImpl.ESCAPE_REPLACEMENTS.put('\'', "'");
    }

    private final YamlCursor cursor;
    private final Scanner scanner;
    private int brackets;

    private YamlScanner(String text) {
        cursor = new YamlCursor(text);
        scanner = new ScannerImpl(cursor, OPTIONS);
    }

    /** The events of a text, for a reader that wants no tree. */
    public static Parser parser(String text) {
        return new ParserImpl(new YamlScanner(text));
    }

    private static LoaderOptions options() {
        LoaderOptions options = new LoaderOptions();
        options.setNestingDepthLimit(Limits.NESTING + 1);
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return options;
    }

    @Override
    public boolean checkToken(Token.ID... choices) {
        scanOne();
        return scanner.checkToken(choices);
    }

    @Override
    public boolean checkToken(Token.ID choice) {
        scanOne();
        return scanner.checkToken(choice);
    }

    @Override
    public Token peekToken() {
        scanOne();
        return scanner.peekToken();
    }

    @Override
    public Token getToken() {
        Token token = scanner.getToken();
        brackets += switch (token.getTokenId()) {
            case FlowMappingStart, FlowSequenceStart -> 1;
            case FlowMappingEnd, FlowSequenceEnd -> -1;
            default -> 0;
        };
        return token;
    }

    @Override
    public void resetDocumentIndex() {
        scanner.resetDocumentIndex();
    }

    private void scanOne() {
        // The first failure may have freed tokens that were held back, among them an opening bracket.
        for (boolean drained = false; ; ) {
            try {
                var _ = scanner.checkToken(Token.ID.StreamEnd);
                return;
            } catch (ScannerException e) {
                boolean separates = brackets > 0 || !cursor.isInIndentation();
                if (!e.getProblem().contains("(TAB)") || (drained && !separates)) {
                    throw e;
                }
                drained = !separates;
                while (separates && (cursor.peek() == '\t' || cursor.peek() == ' ')) {
                    cursor.forward();
                }
            }
        }
    }
}
