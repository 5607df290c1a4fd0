package dev.icekeel.app.window.search;

import dev.icekeel.viewers.search.SearchHit;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.NodeKind;
import java.util.function.Supplier;
import javafx.scene.Node;

/** A line of the search box's results. */
record SearchMatch(Supplier<Node> icon, String title, String detail, Runnable action) {
  SearchMatch(NodeKind kind, String title, String detail, Runnable action) {
    this(kind::icon, title, detail, action);
  }

  static SearchMatch of(SearchHit hit, TableSession session) {
    return new SearchMatch(hit.kind(), hit.title(), hit.detail(), () -> hit.go().accept(session));
  }
}
