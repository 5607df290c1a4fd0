package dev.icekeel.viewers.widget;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Underlined tabs whose content is built when it is first looked at. */
public final class LazyTabs extends TabPane {
  private final Map<Tab, Supplier<? extends Node>> unbuilt = new HashMap<>();

  public LazyTabs() {
    setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
    setMinSize(0, 0);
    VBox.setVgrow(this, Priority.ALWAYS);
    getSelectionModel().selectedItemProperty().subscribe(this::buildSelected);
    sceneProperty().subscribe(this::buildSelected);
  }

  public LazyTabs tab(String title, Supplier<? extends Node> content) {
    Tab tab = new Tab(title);
    unbuilt.put(tab, content);
    getTabs().add(tab);
    return this;
  }

  /** Selects the tab of this title, if there is one. */
  public LazyTabs select(String title) {
    getTabs().stream()
        .filter(tab -> tab.getText().equals(title))
        .findFirst()
        .ifPresent(getSelectionModel()::select);
    return this;
  }

  private void buildSelected() {
    Tab tab = getSelectionModel().getSelectedItem();
    if (getScene() != null && unbuilt.containsKey(tab)) {
      IncrementalLayout.add(this, () -> build(tab));
      IncrementalLayout.add(this, () -> fill(tab));
    }
  }

  private void build(Tab tab) {
    Supplier<? extends Node> content = unbuilt.remove(tab);
    if (content != null) {
      Node built = content.get();
      unbuilt.put(tab, () -> built);
    }
  }

  private void fill(Tab tab) {
    Supplier<? extends Node> content = unbuilt.remove(tab);
    if (content != null) {
      tab.setContent(content.get());
    }
  }
}
