package dev.icekeel.viewers.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.query.result.ColumnType;
import dev.icekeel.query.result.ResultColumn;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionTest {
  static final Vocabulary SHOP =
      new Vocabulary() {
        @Override
        public List<String> tables() {
          return List.of("t", "\"t$files\"", "shop.stores");
        }

        @Override
        public List<ResultColumn> columns(String table) {
          String columns =
              switch (table) {
                case "t" ->
                    "id BIGINT, total DOUBLE, \"order\" VARCHAR, \"net total\" DOUBLE, ship STRUCT(town VARCHAR)";
                case "shop.stores" -> "town_hall VARCHAR";
                default -> "file_path VARCHAR";
              };
          return ((ColumnType.Struct) ColumnType.parse("STRUCT(" + columns + ")")).fields();
        }

        @Override
        public List<String> functions() {
          return List.of("count", "to_json");
        }
      };

  /** The caret is at the bar. */
  private static List<String> suggested(String script) {
    return Completion.at(script.replace("|", ""), script.indexOf('|'), SHOP).suggestions().stream()
        .map(Suggestion::text)
        .toList();
  }

  private static String statement(String script) {
    return Statement.at(script.replace("|", ""), script.indexOf('|'))
        .map(Statement::text)
        .orElse("none");
  }

  @Test
  void columnsComeBeforeFunctionsAndAreQuotedWhereNeeded() {
    assertThat(suggested("select to|")).containsExactly("total", "to_json(", "\"net total\"");
    assertThat(suggested("select ord| from t")).containsExactly("\"order\"", "order");
  }

  @Test
  void tablesFollowFrom() {
    assertThat(suggested("select * from t$f|")).containsExactly("\"t$files\"");
    assertThat(suggested("select * from \"t$| where 1")).containsExactly("\"t$files\"");
    assertThat(suggested("select * from t join shop.s|")).containsExactly("shop.stores");
  }

  @Test
  void columnsAreThoseOfTheStatementsTables() {
    assertThat(suggested("from t; select fil| from \"t$files\""))
        .containsExactly("file_path", "filter");
    assertThat(suggested("select s.| from t join shop.stores as s using (id)"))
        .containsExactly("town_hall");
    assertThat(suggested("select t.ship.| from t")).containsExactly("town");
    assertThat(suggested("select extract(year from tot|")).startsWith("total");
  }

  @Test
  void nothingIsSuggestedInTextCommentsOrAliases() {
    assertThat(suggested("select 'to|'")).isEmpty();
    assertThat(suggested("-- to|")).isEmpty();
    assertThat(suggested("select 1 as to|")).isEmpty();
  }

  @Test
  void theStatementAtTheCaretIsTheOneAPersonMeans() {
    assertThat(statement("from a; from |b; from c")).isEqualTo("from b");
    assertThat(statement("from a;|from b")).isEqualTo("from a");
    assertThat(statement("from a; |\nfrom b")).isEqualTo("from a");
    assertThat(statement("from a;\n|  from b")).isEqualTo("from b");
    assertThat(statement("from a;\n\n|")).isEqualTo("from a");
    assertThat(statement("select ';|' -- ;\n, 2")).isEqualTo("select ';' -- ;\n, 2");
    assertThat(statement("-- nothing|")).isEqualTo("none");
  }
}
