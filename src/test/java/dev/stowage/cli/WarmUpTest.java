package dev.stowage.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void everyCommandOfTheWarmUpSucceeds() throws IOException {
        assertThat(WarmUp.run(System.getenv())).isEmpty();
    }
}
