package dev.icekeel.table.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.table.Refusal;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-05-12 13:41",
        " 2026-05-12T13:41:00Z ",
        "2026/5/12 13:41:00.000 utc",
        "2026-05-12 15:41+02",
        "2026-05-12 15:41:00 +0200",
        "2026-05-12 1:41 pm",
        "2026-05-12 22:41 Asia/Tokyo",
        "2026-05-12T15:41+02:00[Europe/Oslo]"
      })
  void readsOrdinarySpellings(String text) {
    assertThat(Times.parse(text)).contains(Instant.parse("2026-05-12T13:41:00Z"));
  }

  @Test
  void namesATimeThatDoesNotExist() {
    assertThatThrownBy(() -> Times.parse("2026-02-30"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("'2026-02-30' is not a time");
    assertThat(Times.parse("audit")).isEmpty();
  }
}
