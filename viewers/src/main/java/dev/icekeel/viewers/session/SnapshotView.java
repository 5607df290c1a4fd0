package dev.icekeel.viewers.session;

import javafx.scene.Node;

/** One of the views of the selected snapshot. A new one adds a line to {@code SnapshotViews}. */
public interface SnapshotView {
  String EXPLORE = "Explore";
  String QUERY = "Query";
  String CHECK = "Check";

  /** The same node each time. It leaves the scene while another view is shown. */
  Node node();

  /** Puts the keyboard where work in this view starts. */
  default void focus() {
    node().requestFocus();
  }

  /** Frees what the view holds. Its tasks have been dropped already. */
  default void close() {}
}
