package dev.icekeel.viewers.search;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.function.Consumer;

/** Something found in a table, and how to get there. */
public record SearchHit(NodeKind kind, String title, String detail, Consumer<TableSession> go) {
  static SearchHit of(NodeKind kind, String title, String detail, NodeAddress node) {
    return new SearchHit(kind, title, detail, session -> session.goTo(node));
  }
}
