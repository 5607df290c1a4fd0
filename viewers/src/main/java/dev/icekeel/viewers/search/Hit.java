package dev.icekeel.viewers.search;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.function.Consumer;

/** Something found in a table, and how to get there. */
public record Hit(NodeKind kind, String title, String detail, Consumer<TableSession> go) {
  static Hit of(NodeKind kind, String title, String detail, NodeAddress node) {
    return new Hit(kind, title, detail, session -> session.goTo(node));
  }
}
