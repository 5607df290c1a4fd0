package dev.icekeel.viewers.sql;

import dev.icekeel.query.result.ResultColumn;
import java.util.List;

/** The names that completion knows so far. Never waits. */
public interface Vocabulary {
  /** Each as it is written in SQL, such as {@code shop.orders} or {@code "t$files"}. */
  List<String> tables();

  /** The columns of a table written in SQL. */
  List<ResultColumn> columns(String table);

  List<String> functions();
}
