package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingsTest extends Fixture {
    private Sources mapping(String url, Path folder) {
        return run(new Sources.Options(Map.of(url, folder), true, List.of(), false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://git.example.com/team/platform",
                "https://git.example.com/Team/Platform.git/",
                "https://user:password@GIT.example.com:443/team/platform.git",
                "git@git.example.com:team/platform.git",
                "ssh://git@git.example.com:22/team/platform",
                "git.example.com/team/platform"
            })
    void everySpellingOfARepositoryIsMapped(String url) {
        Sources sources = mapping("https://git.example.com/team/platform.git", root);
        assertThat(sources.git(url, new Ref.Tag("v1")).root()).isEqualTo(root);
    }

    @Test
    void aRepositoryWithALongerNameIsAnother() {
        Sources sources = mapping("https://git.example.com/team/platform", root);
        assertThatThrownBy(() -> sources.git("https://git.example.com/team/platform-apps", new Ref.Default()))
                .isInstanceOf(MissingSourceException.class)
                .hasMessageContaining("--source https://git.example.com/team/platform-apps=DIR");
    }

    @Test
    void chartsAreFoundByFolderName() {
        Path plain = chart("charts/web", "web", "3.0.0", "");
        Path old = chart("charts/web-1.0.0", "web", "1.0.0", "");
        chart("charts/web-ui", "web-ui", "1.0.0", "");
        Sources sources = mapping("registry.example.com/team", root.resolve("charts"));

        assertThat(sources.chart("oci://registry.example.com/team/", "web", "1.0.0")
                        .folder())
                .isEqualTo(old);
        assertThat(sources.chart("registry.example.com/team", "web", "2.0.0").folder())
                .isEqualTo(plain);
        assertThat(sources.chart("", "oci://registry.example.com/team/web", "*").folder())
                .isEqualTo(plain);
        assertThat(sources.oci("oci://registry.example.com/team/web", new Ref.Tag("1.0.0"))
                        .root())
                .isEqualTo(old);
        assertThatThrownBy(() ->
                        sources.chart("registry.example.com/team", "wbe", "").digest())
                .hasMessageContaining("holds no wbe");
    }

    @Test
    void oneChartIsMappedByItsOwnUrl() {
        Path chart = chart("anything", "web", "3.0.0", "");
        Sources sources = mapping("oci://registry-1.docker.io/team/web", chart);
        assertThat(sources.chart("docker.io/team", "web", "1.0.0").folder()).isEqualTo(chart);
        assertThat(sources.chart("", "oci://docker.io/team/web:1.0.0", "").folder())
                .isEqualTo(chart);
    }
}
