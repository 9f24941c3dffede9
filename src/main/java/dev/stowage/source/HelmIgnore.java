package dev.stowage.source;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import dev.stowage.manifest.Text;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;

/** Which files of a folder are no part of its chart. The last rule that matches decides. */
final class HelmIgnore {
    static final String FILE = ".helmignore";
    static final HelmIgnore NONE = new HelmIgnore(List.of());

    private record Rule(PathMatcher glob, boolean wholePath, boolean foldersOnly, boolean negated) {}

    private final List<Rule> rules;

    private HelmIgnore(List<Rule> rules) {
        this.rules = rules;
    }

    static HelmIgnore of(Path chart) {
        Path file = chart.resolve(FILE);
        List<String> lines = Files.isRegularFile(file) ? Text.read(file).lines().toList() : List.of();
        List<Rule> rules = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                rules.add(rule(line, Origin.of(file, i + 1)));
            }
        }
        return new HelmIgnore(rules);
    }

    boolean ignores(Path relative, boolean folder) {
        Path name = relative.getName(relative.getNameCount() - 1);
        if (name.toString().equals(".git")
                || (relative.getNameCount() == 2
                        && relative.startsWith("templates")
                        && name.toString().startsWith("."))) {
            return true;
        }
        for (Rule rule : rules.reversed()) {
            if ((folder || !rule.foldersOnly()) && rule.glob().matches(rule.wholePath() ? relative : name)) {
                return !rule.negated();
            }
        }
        return false;
    }

    /** Helm 4.2 takes {@code !name} to mean "ignore everything else", so it must not be shown such a file. */
    boolean hasNegation() {
        return rules.stream().anyMatch(Rule::negated);
    }

    private static Rule rule(String line, Origin origin) {
        if (line.contains("**")) {
            throw new StowageException(origin, "Helm does not support ** here", "Name the folder, or use *.");
        }
        boolean negated = line.startsWith("!");
        boolean foldersOnly = line.endsWith("/");
        String pattern = line.substring(negated ? 1 : 0, line.length() - (foldersOnly ? 1 : 0));
        String glob = pattern.substring(pattern.startsWith("/") ? 1 : 0)
                .replace("[^", "[!")
                .replace("{", "\\{");
        try {
            return new Rule(
                    FileSystems.getDefault().getPathMatcher("glob:" + glob),
                    pattern.contains("/"),
                    foldersOnly,
                    negated);
        } catch (PatternSyntaxException e) {
            throw new StowageException(origin, "the pattern is not valid: " + e.getDescription(), "");
        }
    }
}
