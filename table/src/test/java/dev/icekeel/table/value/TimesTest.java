package dev.icekeel.table.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.icekeel.table.work.Refusal;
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
        "2026-05-12T15:41+02:00[Europe/Oslo]",
        "2026-05-12T15:41[Europe/Oslo]",
        "2026-05-12 15:41 europe/oslo",
        "20260512T134100Z",
        "'2026-05-12 13:41'",
        "TIMESTAMP '2026-05-12 13:41:00 UTC'",
        "12 May 2026 13:41",
        "12-MAY-2026 13:41",
        "May 12th, 2026, 1:41\u202fPM",
        "May 12, 2026, 15:41:00 (UTC+02:00)",
        "Tue, 12 May 2026 13:41:00 GMT",
        "Tue May 12 13:41:00 UTC 2026",
        "Tue May 12 01:41:00 PM UTC 2026"
      })
  void readsOrdinarySpellings(String text) {
    assertThat(Times.parse(text)).contains(Instant.parse("2026-05-12T13:41:00Z"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"05/12/2026", "12.05.2026 09:41", "26/05/12 09:41:07"})
  void doesNotGuessWhichNumberIsTheMonth(String text) {
    assertThatThrownBy(() -> Times.parse(text))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Write the year first");
  }

  @Test
  void readsMonthsByTheirNamesOrTheStartOfThem() {
    assertThat(Times.parse("3 September 2026")).contains(Instant.parse("2026-09-03T00:00:00Z"));
    assertThat(Times.parse("Sept 3 2026")).contains(Instant.parse("2026-09-03T00:00:00Z"));
    assertThat(Times.parse("3 builds 2026")).isEmpty();
  }

  @Test
  void namesATimeThatDoesNotExist() {
    assertThatThrownBy(() -> Times.parse("2026-02-30"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("'2026-02-30' is not a time");
    assertThat(Times.parse("audit")).isEmpty();
  }
}
