package dev.icekeel.app.window.search;

import dev.icekeel.viewers.search.Hit;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.function.Supplier;
import javafx.scene.Node;

/** A line of the search box's results. */
record Match(Supplier<Node> icon, String title, String detail, Runnable action) {
  Match(NodeKind kind, String title, String detail, Runnable action) {
    this(kind::icon, title, detail, action);
  }

  static Match of(Hit hit, TableSession session) {
    return new Match(hit.kind(), hit.title(), hit.detail(), () -> hit.go().accept(session));
  }
}
