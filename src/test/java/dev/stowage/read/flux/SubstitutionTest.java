package dev.stowage.read.flux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stowage.manifest.Origin;
import dev.stowage.manifest.StowageException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SubstitutionTest {
    private static final Map<String, String> VARIABLES = Map.of("v", "north.east.1", "empty", "", "path", "a/b/c");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            $v $${v} $$$$ $          | $v ${v} $$ $
            ${empty:=d} ${no:-a b}   | d a b
            ${no=${v}!} ${v:+x}      | north.east.1! north.east.1
            ${v^} ${v^^} ${#v}       | North.east.1 NORTH.EAST.1 12
            ${v:6} ${v:0:5} ${v:99}x | east.1 north x
            ${v#*.} ${v##*.}         | east.1 1
            ${v%.*} ${v%%.*}         | north.east north
            ${v/./-} ${v//./}        | north-east.1 northeast1
            ${v/#north/s} ${v/%1/2}  | s.east.1 north.east.2
            ${path//\\//-}           | a-b-c
            """)
    void expands(String text, String expected) {
        Substitution substitution = substitution();
        assertThat(substitution.apply(text)).isEqualTo(expected);
        assertThat(substitution.unset()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"${", "${}", "${v", "${v.x}", "${v-x}", "${v/a}", "${v:=${}}"})
    void refusesWhatFluxDoes(String text) {
        assertThatThrownBy(() -> substitution().apply(text)).hasMessageContaining("in.yaml:3: Flux cannot substitute");
    }

    @Test
    void anyTextIsExpandedOrRefusedAndEscapingKeepsIt() {
        Random random = new Random(6);
        List<String> pieces =
                List.of("${", "${v", "}", "}", "$", ":", "=", "/", "#", "%", "^", "*", "\\", "-", "3", "v");
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(substitution().apply(text.replace("$", "$$"))).isEqualTo(text);
            try {
                substitution().apply(text);
            } catch (StowageException e) {
                assertThat(e).hasMessageContaining("cannot substitute");
            }
        }
    }

    @Test
    void refusesEndlessNesting() {
        assertThatThrownBy(() -> substitution().apply("${no:=".repeat(100_000))).isInstanceOf(StowageException.class);
    }

    private static Substitution substitution() {
        return new Substitution(VARIABLES, new Origin("in.yaml", 3));
    }
}
