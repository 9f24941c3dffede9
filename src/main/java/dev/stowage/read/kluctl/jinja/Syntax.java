package dev.stowage.read.kluctl.jinja;

import com.hubspot.jinjava.Jinjava;
import com.hubspot.jinjava.JinjavaConfig;
import com.hubspot.jinjava.LegacyOverrides;
import com.hubspot.jinjava.interpret.Context;
import com.hubspot.jinjava.interpret.JinjavaInterpreter;
import com.hubspot.jinjava.interpret.TemplateError;
import com.hubspot.jinjava.lib.tag.Tag;
import com.hubspot.jinjava.tree.Node;
import com.hubspot.jinjava.tree.TagNode;
import com.hubspot.jinjava.tree.parse.StringTokenScannerSymbols;
import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses a template into its blocks with jinjava, after respelling what jinjava would read otherwise than Jinja2. */
final class Syntax {
    private static final Pattern OPENING = Pattern.compile("\\{[{%#]");
    private static final Pattern RAW = Pattern.compile("\\{%(-?)\\+?(\\s*)raw(\\s*)(-?)%}");
    private static final Pattern END_RAW = Pattern.compile("\\{%(-?)\\+?(\\s*)endraw(\\s*)\\+?(-?)%}");
    private static final Pattern IN_TAG = Pattern.compile(Tokens.STRING + "|%}|[{}]", Pattern.DOTALL);
    private static final String LITERAL =
            "If it is not meant for Jinja2, put it between {% raw %} and {% endraw %}, or list the file in .templateignore.";

    /** A block that jinjava lacks. */
    private record Block(String name) implements Tag {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public String interpret(TagNode node, JinjavaInterpreter interpreter) {
            throw new IllegalStateException("jinjava only parses");
        }
    }

    /** Loaded when the first template needs it. */
    private static final class Library {
        static final Jinjava JINJAVA = new Jinjava(JinjavaConfig.newBuilder()
                .withTokenScannerSymbols(StringTokenScannerSymbols.builder().build())
                .withLegacyOverrides(LegacyOverrides.newBuilder()
                        .withParseWhitespaceControlStrictly(true)
                        .withAllowAdjacentTextNodes(true)
                        .withUseTrimmingForNotesAndExpressions(true)
                        .build())
                .build());

        static {
            List.of("with", "filter").forEach(name -> JINJAVA.registerTag(new Block(name)));
        }

        static Node parse(String source, Origin origin) {
            var parser =
                    new JinjavaInterpreter(JINJAVA, new Context(JINJAVA.getGlobalContext()), JINJAVA.getGlobalConfig());
            Node root = parser.parse(source);
            for (TemplateError error : parser.getErrorsCopy()) {
                throw new StowageException(
                        within(origin, error.getLineno()),
                        error.getMessage()
                                .replaceFirst("^\\w+Exception: ", "")
                                .replaceFirst("(?s)^Syntax error in '.*': ", ""),
                        LITERAL);
            }
            return root;
        }
    }

    private Syntax() {}

    static boolean isTemplate(String source) {
        return OPENING.matcher(source).find();
    }

    /** Jinja2 gives every line a plain newline, and drops the one at the very end. */
    static String normalize(String source) {
        String text = source.replace("\r\n", "\n").replace('\r', '\n');
        return text.endsWith("\n") ? text.substring(0, text.length() - 1) : text;
    }

    static Node parse(String source, Origin origin) {
        return Library.parse(respell(normalize(source), origin), origin);
    }

    /** A template that is a value in another file has that value's line throughout. */
    static Origin within(Origin template, int line) {
        return template.line() > 0 ? template : template.atLine(line);
    }

    /** Comments and raw blocks become expressions that trim as they would, and every line keeps its number. */
    private static String respell(String source, Origin origin) {
        StringBuilder out = new StringBuilder();
        Matcher opening = OPENING.matcher(source);
        int at = 0;
        while (opening.find(at)) {
            int start = opening.start();
            out.append(source, at, start);
            Matcher raw = RAW.matcher(source).region(start, source.length());
            at = source.startsWith("{#", start)
                    ? comment(source, start, out)
                    : raw.lookingAt() ? raw(source, raw, out) : tag(source, start, out);
            if (at < 0) {
                int line = 1
                        + (int) source.chars()
                                .limit(start)
                                .filter(c -> c == '\n')
                                .count();
                throw new StowageException(
                        within(origin, line), "this " + opening.group() + " is empty or never closed", LITERAL);
            }
        }
        return out.append(source, at, source.length()).toString();
    }

    private static int comment(String source, int start, StringBuilder out) {
        int end = source.indexOf("#}", start + 2);
        if (end < 0) {
            return -1;
        }
        String body = source.substring(start + 2, end);
        out.append(body.startsWith("-") ? "{{-" : "{{").append(" ''").append(body.replaceAll("[^\n]", ""));
        out.append(body.length() > 1 && body.endsWith("-") ? " -}}" : " }}");
        return end + 2;
    }

    private static int raw(String source, Matcher raw, StringBuilder out) {
        Matcher end = END_RAW.matcher(source);
        if (!end.find(raw.end())) {
            return -1;
        }
        Function<Matcher, String> nothing =
                tag -> "{{" + tag.group(1) + " ''" + tag.group(2) + tag.group(3) + " " + tag.group(4) + "}}";
        out.append(nothing.apply(raw))
                .append(source.substring(raw.end(), end.start()).replace("{", "{{ '{' }}"))
                .append(nothing.apply(end));
        return end.end();
    }

    /** Parts the braces that close nested dicts, and drops the plus signs that only matter under trim_blocks. */
    private static int tag(String source, int start, StringBuilder out) {
        String closing = source.startsWith("{{", start) ? "}}" : "%}";
        StringBuilder body = new StringBuilder();
        Matcher token = IN_TAG.matcher(source).region(start + 2, source.length());
        for (int at = start + 2, depth = 0; token.find(); at = token.end()) {
            body.append(source, at, token.start());
            if (depth <= 0 && source.startsWith(closing, token.start())) {
                out.append(source, start, start + 2)
                        .append(body.toString().replaceAll(closing.equals("%}") ? "^\\+|\\+$" : "^\\+", " "))
                        .append(closing);
                return body.chars().anyMatch(c -> c != '-' && c != '+' && !Character.isWhitespace(c))
                        ? token.start() + 2
                        : -1;
            }
            depth += token.group().equals("{") ? 1 : token.group().equals("}") ? -1 : 0;
            body.append(token.group()).append(token.group().equals("}") ? " " : "");
        }
        return -1;
    }
}
