package dev.stowage.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionsTest {
    private static final List<String> PUBLISHED =
            List.of("0.9.0", "1.2.3", "1.2.10", "v1.3.0", "1.4.0+build", "2.0.0", "2.1", "3.1.0-rc.1", "latest");

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            '';                  2.1
            *;                   2.1
            latest;              latest
            1.3.0;               v1.3.0
            v1.2.3;              1.2.3
            1.4.0;               1.4.0+build
            1.2;                 1.2.10
            1.2.x;               1.2.10
            1.*;                 1.4.0+build
            ~1.2.3;              1.2.10
            ~> 1.2.3;            1.2.10
            ^v1.2;               1.4.0+build
            >= 1.0.0, < 1.3.0;   1.2.10
            >1 <2.1;             2.0.0
            1.2.x, != 1.2.10;    1.2.3
            1.0 - 1.3;           v1.3.0
            0.x || ~1.3;         v1.3.0
            >=1.0.0-0;           3.1.0-rc.1
            >=1-0;               3.1.0-rc.1
            3.x.x-0;             3.1.0-rc.1
            3.x;                 none
            main;                none
            release-1.2;         none
            """)
    void theHighestVersionInRangeWins(String range, String expected) {
        assertThat(Versions.best(PUBLISHED, range).orElse("none")).isEqualTo(expected);
    }

    @Test
    void noRangeOrVersionMakesItFail() {
        Random random = new Random(7);
        List<String> pieces =
                List.of("1", "0", "99999999999", ".", "x", "*", "-", " ", ",", "||", "^", "~", ">", "=", "!", "v", "+");
        for (int i = 0; i < 2000; i++) {
            String text = String.join(
                    "",
                    random.ints(random.nextInt(8), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .toList());
            assertThat(Versions.best(PUBLISHED, text).stream()).isSubsetOf(PUBLISHED);
            assertThat(Versions.best(List.of(text + ".1.1", "99999999999.0.0"), "0.0.0"))
                    .isEmpty();
        }
    }
}
