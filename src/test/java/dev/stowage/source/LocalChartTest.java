package dev.stowage.source;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.testing.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LocalChartTest extends Fixture {

    @Test
    void aChartThatNeedsNothingIsUsedInPlace() {
        Path chart = chart("app", "app", "1.0.0", "dependencies: [{name: db, version: 9.9.9, repository: '@gone'}]");
        chart("app/charts/vendored", "db", "1.0.0", "");

        assertThat(offline().localChart(chart).folder()).isEqualTo(chart);
    }

    @Test
    void fileDependenciesAreAssembledOutsideTheTree() {
        Path app = Tree.add(
                chart("app", "app", "1.0.0", ""),
                "Chart.yaml",
                "name: app\nversion: 1.0.0\n",
                "requirements.yaml",
                """
                dependencies:
                  - {name: db, version: ^2, repository: 'file://../db', alias: one}
                  - {name: db, version: ^2, repository: 'file://../db', alias: two}
                """);
        chart("db", "db", "2.1.0", "dependencies: [{name: base, version: 3.0.0, repository: 'file://../base'}]");
        Path base = chart("base", "base", "3.0.0", "");
        ChartFiles files = offline().localChart(app);

        assertThat(render(files)).contains("one-2.1.0", "two-2.1.0", "base-3.0.0");
        assertThat(app.resolve("charts")).doesNotExist();
        assertThat(files.originOf("charts/db/charts/base/templates/map.yaml").file())
                .endsWith(root.getFileName() + "/base/templates/map.yaml");
        String before = files.digest();
        Tree.add(base, "values.yaml", "changed: true");
        assertThat(offline().localChart(app).digest()).isNotEqualTo(before);
    }

    @Test
    void aliasesMayAskForTwoVersions() {
        Path app = chart("app", "app", "1.0.0", """
                dependencies:
                  - {name: db, version: 1.0.0, repository: 'file://../gone', alias: old}
                  - {name: db, version: 2.0.0, repository: 'file://../db', alias: new}
                """);
        chart("app/charts/db", "db", "1.0.0", "");
        chart("db", "db", "2.0.0", "");

        assertThat(render(offline().localChart(app))).contains("old-1.0.0", "new-2.0.0");
    }

    @Test
    void archivesAreUnpackedAtEveryDepth() {
        Path db = chart("db", "db", "2.0.0", "dependencies: [{name: base, version: 3.x}]");
        pack(chart("base", "base", "3.0.0", ""), db.resolve("charts"));
        Path app = chart("app", "app", "1.0.0", "dependencies: [{name: db, version: '>1'}]");
        pack(db, app.resolve("charts"));

        for (Path path : List.of(app, pack(app, root))) {
            ChartFiles files = offline().localChart(path);
            assertThat(files.folder().resolve("charts/db/charts/base/Chart.yaml"))
                    .exists();
            assertThat(render(files)).isEqualTo(helm("template", "r", path.toString()));
        }
        assertThat(offline().localChart(app).originOf("charts/db/values.yaml").file())
                .endsWith("app/charts/db-2.0.0.tgz/values.yaml");
    }

    @Test
    void ignoredFilesCountNeitherForTheDigestNorForHelm() {
        Path app = Tree.add(
                chart("app", "app", "1.0.0", ""),
                ".helmignore",
                "# notes\n*.bak\n/top.txt\nci/\nfiles/[a-c].txt\n",
                "templates/files.yaml",
                "kind: Files\nnames: {{ range $k, $_ := .Files }}{{ if ne $k \".helmignore\" }}{{ $k }} {{ end }}{{ end }}",
                "files/top.txt",
                "",
                "files/ci",
                "",
                "files/d.txt",
                "");
        String before = offline().localChart(app).digest();
        Tree.add(app, "a.bak", "", "top.txt", "", "ci/x", "", "files/b.txt", "", "templates/.swap", "{{");
        String byHelm = helm("template", "r", app.toString());
        Tree.add(app, ".git/HEAD", "");
        ChartFiles files = offline().localChart(app);

        assertThat(files.digest()).isEqualTo(before);
        assertThat(render(files)).isEqualTo(byHelm).contains("files/ci files/d.txt files/top.txt");
    }

    @Test
    void theDigestDoesNotDependOnWhereTheChartIs() {
        assertThat(offline().localChart(chart("a", "app", "1.0.0", "")).digest())
                .isEqualTo(
                        offline().localChart(chart("b/c", "app", "1.0.0", "")).digest());
    }

    @Test
    void filesSavedOnWindowsGiveTheCleanResult() throws IOException {
        Path app = Tree.add(chart("app", "app", "1.0.0", ""), "values.yaml", "a: é", ".helmignore", "*.bak");
        String clean = render(offline().localChart(app));
        for (String name : List.of("Chart.yaml", "values.yaml", "templates/map.yaml", ".helmignore")) {
            Files.writeString(app.resolve(name), Files.readString(app.resolve(name)), UTF_16);
        }
        Files.writeString(app.resolve("values.schema.json"), "\uFEFF{}", UTF_8);

        assertThat(render(offline().localChart(app))).isEqualTo(clean);
    }

    @Test
    void faultyDependenciesAreNamedWithTheirLine() {
        chart("db", "db", "2.0.0", "dependencies: [{name: app, repository: 'file://../app'}]");

        assertFault("{name: db}", "app/Chart.yaml:5: the dependency db has no repository");
        assertFault("{name: db, repository: 'file://../x'}", "app/Chart.yaml:5: the dependency db is not at");
        assertFault("{name: db, version: 1.x, repository: 'file://../db'}", "found db 2.0.0");
        assertFault("{name: db, repository: 'file://../db'}", "db/Chart.yaml:4: the chart app depends on itself");
    }

    private void assertFault(String dependency, String message) {
        Path app = chart("app", "app", "1.0.0", "dependencies:\n  - " + dependency);
        assertThatThrownBy(offline().localChart(app)::digest).hasMessageContaining(message);
    }
}
