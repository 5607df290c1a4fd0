package dev.icekeel.table.rows;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class WatchdogTest {
  @Test
  void givesUpOnAStepThatSpins() {
    var released = new AtomicBoolean();
    try (var watchdog = new Watchdog(Duration.ofMillis(1))) {
      Callable<Boolean> spin =
          () -> {
            while (!released.get()) {
              Thread.onSpinWait();
            }
            return true;
          };

      assertThatThrownBy(() -> watchdog.call(spin))
          .isInstanceOf(IOException.class)
          .hasMessageContaining("no progress");
    } finally {
      released.set(true);
    }
  }
}
