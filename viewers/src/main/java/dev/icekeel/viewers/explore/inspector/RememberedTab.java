package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.viewers.theme.NodeKind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The tab and column that the user last looked at, which carry over from one row to the next. */
final class RememberedTab {
  private final Map<NodeKind, String> tabs = new EnumMap<>(NodeKind.class);
  private int fieldId = -1;

  String tab(NodeKind kind) {
    return tabs.getOrDefault(kind, "");
  }

  void chooseTab(NodeKind kind, String title) {
    tabs.put(kind, title);
  }

  int fieldId() {
    return fieldId;
  }

  void chooseColumn(int id) {
    fieldId = id;
  }

  /** Also turns to the tab that has the columns. */
  void showColumn(int id) {
    chooseColumn(id);
    for (NodeKind kind :
        List.of(NodeKind.DATA_FILE, NodeKind.POSITION_DELETES, NodeKind.EQUALITY_DELETES)) {
      chooseTab(kind, ColumnsTab.TITLE);
    }
  }
}
