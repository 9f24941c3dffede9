package dev.stowage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stowage.manifest.Text;
import dev.stowage.programs.Command;
import dev.stowage.testing.Cli;
import dev.stowage.testing.Site;
import dev.stowage.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the manual to the product. */
class DocsTest {
    private static final Pattern SESSION = Pattern.compile("(?s)```console\n(.*?)```");
    private static final Pattern COMMAND =
            Pattern.compile("(?m)(?:^ {4,}|[`|:$-] ?|^)(?:\\./)?stowage ((?:crd )?[a-z]+)([^`|>#\n]*)");
    private static final Pattern FLAG = Pattern.compile("(?<= )--?[a-z][a-z-]*");
    private static final Pattern LINK = Pattern.compile("]\\((?!http)([^)#]*)(?:#([^)]*))?\\)");

    static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(
                    Stream.of(Path.of("README.md"), Path.of("CHANGELOG.md")),
                    docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList()
                    .stream();
        }
    }

    /** Each line after a command must be in what it prints. */
    @ParameterizedTest
    @ValueSource(strings = {"README.md", "docs/getting-started.md"})
    void eachSessionGoesAsShown(Path page) {
        TestCluster.requireMinor(30);
        List<String> exchanges = SESSION.matcher(Text.read(page))
                .results()
                .flatMap(block -> Arrays.stream(block.group(1).split("(?m)^\\$ (\\./)?stowage "))
                        .skip(1))
                .toList();
        assertThat(exchanges).isNotEmpty();
        for (String exchange : exchanges) {
            List<String> lines = exchange.lines().toList();
            Cli.Run run = Cli.run((Object[]) lines.getFirst().split(" "));
            run.expect(
                    exchange.contains("Refused") ? 3 : 0,
                    lines.stream().skip(1).filter(line -> !line.equals("...")).toArray(String[]::new));
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachCommandAndFlagExists(Path page) {
        COMMAND.matcher(Text.read(page))
                .results()
                .filter(line -> !line.group(1).equals("warm"))
                .forEach(line -> Cli.run(Map.of(), "", (Object[]) (line.group(1) + " --help").split(" "))
                        .expect(0, "Usage: stowage " + line.group(1).replaceFirst("^diff", "plan"))
                        .expect(
                                0,
                                FLAG.matcher(line.group(2))
                                        .results()
                                        .map(MatchResult::group)
                                        .toArray(String[]::new)));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsSomewhere(Path page) {
        LINK.matcher(Text.read(page)).results().forEach(link -> {
            Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
            assertThat(target).exists();
            if (link.group(2) != null) {
                assertThat(Text.read(target)
                                .lines()
                                .filter(line -> line.startsWith("#"))
                                .map(line -> line.toLowerCase(Locale.ROOT)
                                        .replaceAll("[^\\w -]", "")
                                        .strip()
                                        .replace(' ', '-')))
                        .contains(link.group(2));
            }
        });
    }

    @Test
    void theExampleOfTheJavaApiApplies(@TempDir Path folder) {
        Site site = new Site(folder);
        site.folder("app", Site.configMap("c", "k: v"));
        List<String> java = Cli.javaCommand();

        Command.Result result = new Command(
                        Path.of(java.getFirst()),
                        Cli.environment(Map.of(
                                "KUBECONFIG", TestCluster.sandbox().kubeconfig().toString())))
                .args(java.subList(1, java.size() - 1))
                .args("examples/api/Deploy.java", site.project("app").toString())
                .run();

        assertThat(result.output()).as(result.errors()).contains("Done: 1 created");
        assertThat(site.data("c")).containsEntry("k", "v");
    }
}
