package dev.icekeel.app.window.search;

import dev.icekeel.diagnose.search.SearchHit;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.NodeAddress;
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
    Runnable go =
        switch (hit.target()) {
          case SearchHit.ToNode(NodeAddress address) -> () -> session.goTo(address);
          case SearchHit.ToPointInHistory(AsOf asOf) -> () -> session.travelTo(asOf);
        };
    return new SearchMatch(kindOf(hit), hit.title(), hit.detail(), go);
  }

  private static NodeKind kindOf(SearchHit hit) {
    return switch (hit.kind()) {
      case METADATA_FILE -> NodeKind.METADATA_FILE;
      case SNAPSHOT -> NodeKind.SNAPSHOT;
      case BRANCH -> NodeKind.BRANCH;
      case TAG -> NodeKind.TAG;
      case MANIFEST_LIST -> NodeKind.MANIFEST_LIST;
      case MANIFEST -> NodeKind.MANIFEST;
      case DATA_FILE -> NodeKind.DATA_FILE;
      case POSITION_DELETES -> NodeKind.POSITION_DELETES;
      case EQUALITY_DELETES -> NodeKind.EQUALITY_DELETES;
      case DELETION_VECTOR -> NodeKind.DELETION_VECTOR;
      case STATISTICS_FILE -> NodeKind.STATISTICS_FILE;
      case OTHER_FILE -> NodeKind.FILE;
    };
  }
}
