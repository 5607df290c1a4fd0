package dev.icekeel.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SharedMemoryTest {
  private static final QueryScope NO_TABLES =
      new QueryScope(Optional.empty(), Optional.empty(), Map.of());

  @Test
  void sessionsShareOneDatabaseAndSoOneMemoryLimit() {
    try (Engines one = Engines.shared();
        Engines other = Engines.shared()) {
      assertThat(other).isSameAs(one);
    }
  }

  @Test
  void aSessionKeepsItsTimeZoneAndOutlivesAnother() {
    try (var staying = new QuerySession()) {
      var leaving = new QuerySession();
      assertThat(lines(leaving, "SET TimeZone = 'Asia/Tokyo'")).containsExactly("Asia/Tokyo");
      assertThat(lines(staying, "select hour(timestamptz '2026-01-01 03:00:00+00')"))
          .containsExactly("3");
      leaving.close();
      leaving.close();
      assertThat(lines(staying, "select 1")).containsExactly("1");
    }
  }

  private static List<String> lines(QuerySession session, String sql) {
    return Queries.lines(session.run(sql, NO_TABLES, QueryOptions.DEFAULT, Progress.NONE));
  }
}
