package dev.stowage.read.gitops;

import dev.stowage.read.Fields;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;

/** A file name pattern with {@code *}, {@code ?}, {@code [a-z]} and {@code {a,b}}. */
public record Glob(PathMatcher matcher) {

    /** One star stays within a folder; two cross folders, and may stand for none. */
    public static Glob of(String pattern, Fields writtenAt) {
        String optionalFolders = pattern.contains("{") ? pattern : pattern.replaceAll("(?<=^|/)\\*\\*/", "{**/,}");
        return compile(optionalFolders, writtenAt);
    }

    /** Any star crosses folders. */
    public static Glob deep(String pattern, Fields writtenAt) {
        return compile(pattern.replaceAll("\\*+", "**"), writtenAt);
    }

    public static boolean isPattern(String text) {
        return text.chars().anyMatch(c -> c == '*' || c == '?' || c == '[');
    }

    public boolean matches(Path path) {
        return matcher.matches(path);
    }

    public boolean matches(String text) {
        return matches(Path.of(text));
    }

    private static Glob compile(String pattern, Fields writtenAt) {
        try {
            return new Glob(FileSystems.getDefault().getPathMatcher("glob:" + pattern.replace("[^", "[!")));
        } catch (PatternSyntaxException e) {
            throw writtenAt.fault(writtenAt.label() + " is not a valid pattern: " + e.getDescription(), "");
        }
    }
}
