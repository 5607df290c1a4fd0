package dev.icekeel.app.window.learn;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import java.util.function.Function;

/** What a step shows of its table. */
sealed interface LessonTarget {
  /** A node of the tree, which is looked for in the background, and a tab of its inspector. */
  record OfNode(Function<TableState, NodeAddress> find, String tab, String filter)
      implements LessonTarget {
    OfNode(Function<TableState, NodeAddress> find) {
      this(find, "", "");
    }

    OfNode onTab(String title) {
      return new OfNode(find, title, filter);
    }

    OfNode filteredBy(String predicate) {
      return new OfNode(find, tab, predicate);
    }
  }

  record OfQuery(String sql) implements LessonTarget {}

  /** Something of the table as it is with its default repair laid over it. */
  record OfRepaired(LessonTarget target) implements LessonTarget {}

  record OfRowHistory(String condition) implements LessonTarget {}

  record OfView(String title, String tab) implements LessonTarget {}
}
