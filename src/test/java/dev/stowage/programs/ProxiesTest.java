package dev.stowage.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            api.example.com      | other.com                | true
            api.example.com      | other.com, Example.com   | false
            badexample.com       | example.com              | true
            example.com          | .example.com             | true
            api.example.com      | *.example.com            | false
            api.example.com      | *                        | false
            api.example.com:6443 | example.com:6443         | false
            api.example.com      | example.com:6443         | true
            192.0.2.7            | 192.0.2.0/28             | false
            192.0.2.17           | 192.0.2.0/28, 2.17       | true
            [2001:db8::1]        | 2001:db8::/32            | false
            [2001:db8::1]        | 2001:db8:0::1            | false
            localhost:8443       | other.com                | false
            127.77.0.1           | other.com                | false
            """)
    void noProxyIsReadAsGoReadsIt(String host, String noProxy, boolean proxied) {
        assertThat(Proxies.choose(
                        URI.create("https://" + host), Map.of("https_proxy", "proxy.example.com", "NO_PROXY", noProxy)))
                .isEqualTo(
                        Optional.of(URI.create("http://proxy.example.com:80")).filter(_ -> proxied));
    }

    @Test
    void aMalformedProxyIsNamedWithoutItsPassword() {
        assertThatThrownBy(() -> Proxies.choose(
                        URI.create("https://example.com"), Map.of("HTTPS_PROXY", "http://ada:hunter 2@proxy")))
                .hasMessageStartingWith("HTTPS_PROXY is not a URL")
                .hasMessageNotContaining("hunter");
    }
}
