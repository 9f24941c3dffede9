package dev.stowage.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.cluster.Target;
import dev.stowage.engine.Setup;
import dev.stowage.read.Arguments;
import dev.stowage.testing.TestCluster;
import dev.stowage.testing.Tree;
import dev.stowage.unit.Options;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EarlierTest {
    @TempDir
    Path folder;

    @Test
    void findsPathsAndValuesInACopyOfAFolderAboveThem() {
        Stream.of("new", "old")
                .forEach(state -> Tree.add(folder, state + "/charts/app/Chart.yaml", "", state + "/env/prod.yaml", ""));
        Tree.add(folder, "new/env/added.yaml", "");

        Arguments earlier = from("old", "new/charts/app", "new/env/prod.yaml", "new/env/added.yaml");

        assertThat(earlier.paths())
                .containsExactly(folder.resolve("old/charts/app").toString());
        assertThat(earlier.valuesFiles())
                .containsExactly(folder.resolve("old/env/prod.yaml"), folder.resolve("new/env/added.yaml"));
    }

    @Test
    void takesAnEarlierChartForItselfThoughItHoldsOneOfThatName() {
        Tree.add(folder, "charts/app/Chart.yaml", "", "v1/Chart.yaml", "", "v1/charts/app/Chart.yaml", "");

        assertThat(from("v1", "charts/app").paths())
                .containsExactly(folder.resolve("v1").toString());
    }

    @Test
    void takesAVersionOfARemoteChart() {
        assertThat(earlier("oci://registry.example.com/app")
                        .at("1.2.3")
                        .orElseThrow()
                        .arguments()
                        .version())
                .isEqualTo("1.2.3");
    }

    @Test
    void refusesARevisionOutsideACheckout() {
        assertThatThrownBy(() -> earlier(folder.toString()).at("main")).hasMessageContaining("not in a git checkout");
    }

    private Arguments from(String older, String path, String... values) {
        return earlier(folder.resolve(path).toString(), values)
                .at(folder.resolve(older).toString())
                .orElseThrow()
                .arguments();
    }

    private Earlier earlier(String path, String... values) {
        Arguments arguments = new Arguments(
                List.of(path),
                "",
                "",
                Stream.of(values).map(folder::resolve).toList(),
                List.of(),
                "",
                "",
                true,
                InputStream.nullInputStream());
        return new Earlier(
                new State(Setup.of(TestCluster.PROGRAMS, Target.none(), Options.DEFAULTS), arguments), Map.of(), true);
    }
}
