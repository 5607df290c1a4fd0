package dev.icekeel.query.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.QueryOptions;
import dev.icekeel.query.QueryResult;
import dev.icekeel.query.QueryScope;
import dev.icekeel.query.QuerySession;
import dev.icekeel.query.result.Cell;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class KeywordsTest {
  @Test
  void everyKeywordOfTheEngineNamesAColumnAsCompletionWritesIt() {
    try (var queries = new QuerySession()) {
      List<String> words = queries.keywords().stream().map(Sql::fold).toList();
      String given =
          words.stream()
              .map(word -> Sql.text(word) + " AS " + Sql.identifier(word))
              .collect(Collectors.joining(", "));
      String wanted =
          words.stream().map(Keywords::quotedIfNeeded).collect(Collectors.joining(", "));
      var noTables = new QueryScope(Optional.empty(), Optional.empty(), Map.of());

      try (QueryResult result =
          queries.run(
              "SELECT " + wanted + " FROM (SELECT " + given + ")",
              noTables,
              QueryOptions.DEFAULT,
              Progress.NONE)) {
        assertThat(result.next(1, Progress.NONE).getFirst().cells())
            .map(Cell::text)
            .hasSizeGreaterThan(300)
            .isEqualTo(words);
      }
    }
  }
}
