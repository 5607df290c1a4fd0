package dev.icekeel.app.window.search;

import dev.icekeel.app.window.workspace.Workspace;
import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.widget.Texts;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Lies over the window while it is open; typing searches, Enter goes, Esc closes. */
public final class SearchBox extends StackPane {
  private static final int ROW_HEIGHT = 32;
  private static final int MOST_ROWS = 11;

  private final TextField field = new LogLineField();
  private final ListView<SearchMatch> list = new ListView<>();
  private final Label footer = Texts.caption("");
  private final VBox panel = new VBox(field, list, footer);
  private final SearchResults results;
  private boolean locationsOnly;
  private boolean choosesFirst;
  private @Nullable Node focusedBefore;

  /** The menus' items are the commands that it offers. */
  public SearchBox(Workspace workspace, MenuBar menus) {
    results = new SearchResults(workspace, menus, this::showMatches, this::goStraightTo);
    Theme.attach(this, SearchBox.class, "search.css");
    getStyleClass().add("search-box");
    setVisible(false);
    field.setId("search-field");
    field.textProperty().subscribe(this::search);
    field.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    list.setAccessibleText("Matches");
    list.setFocusTraversable(false);
    list.setFixedCellSize(ROW_HEIGHT);
    list.setCellFactory(_ -> new MatchCell(this::choose));
    list.focusedProperty().subscribe(field::requestFocus);
    list.managedProperty().bind(list.visibleProperty());
    footer.setWrapText(true);

    panel.getStyleClass().add("panel");
    panel.setMaxHeight(USE_PREF_SIZE);
    // Its bounds take in its shadow, where a click should close the box.
    panel.setPickOnBounds(false);

    sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe(this::closeIfLeftFor);
    setOnMousePressed(
        event -> {
          if (event.getTarget() == this) {
            close();
          }
        });
    workspace.index().onChange(this::showMatches);
  }

  public void open() {
    open(false, "Go to a table, snapshot, file or command");
  }

  public void askForLocation() {
    open(true, "A folder, file or URL to open");
  }

  private void open(boolean onlyLocations, String prompt) {
    if (!isVisible()) {
      focusedBefore = getScene().getFocusOwner();
    }
    if (getChildren().isEmpty()) {
      // Only now, since JavaFX styles and lays out even what is hidden.
      getChildren().add(panel);
      applyCss();
    }
    locationsOnly = onlyLocations;
    field.setPromptText(prompt);
    field.setAccessibleText(prompt);
    field.clear();
    setVisible(true);
    field.requestFocus();
    search();
  }

  private void goStraightTo(String text) {
    open();
    field.setText(text);
    chooseSelected();
  }

  private void close() {
    setVisible(false);
    results.clear();
    list.getItems().clear();
    if (focusedBefore != null) {
      focusedBefore.requestFocus();
      focusedBefore = null;
    }
  }

  /** A shortcut can take the keyboard elsewhere, and then Esc would no longer reach the box. */
  private void closeIfLeftFor(@Nullable Node owner) {
    if (isVisible() && owner != null && !owner.equals(field) && !owner.equals(list)) {
      focusedBefore = null;
      close();
    }
  }

  private void search() {
    if (isVisible()) {
      choosesFirst = false;
      list.getSelectionModel().clearSelection();
      list.scrollTo(0);
      results.search(field.getText(), locationsOnly);
    }
  }

  private void showMatches() {
    if (!isVisible()) {
      return;
    }
    int selected = Math.max(0, list.getSelectionModel().getSelectedIndex());
    List<SearchMatch> matches = results.matches();
    list.getItems().setAll(matches);
    list.getSelectionModel().select(Math.min(selected, matches.size() - 1));
    list.setVisible(!matches.isEmpty());
    list.setPrefHeight(Math.min(MOST_ROWS, matches.size()) * ROW_HEIGHT + 12);
    footer.setText(hint(matches.isEmpty()));
    if (choosesFirst && !matches.isEmpty()) {
      choose(matches.getFirst());
    }
  }

  private String hint(boolean isEmpty) {
    if (locationsOnly) {
      return "For example ~/warehouse, s3://bucket/table or https://catalog.example.com";
    }
    if (!results.note().isEmpty()) {
      return results.note();
    }
    return (isEmpty ? "No match. " : "")
        + "You can paste a path from a stack trace, a snapshot id, a time or a writer's application id.";
  }

  private void chooseSelected() {
    choosesFirst = list.getItems().isEmpty();
    if (!choosesFirst) {
      choose(list.getSelectionModel().getSelectedItem());
    }
  }

  private void choose(SearchMatch match) {
    close();
    match.action().run();
  }

  private void press(KeyEvent event) {
    switch (event.getCode()) {
      case ESCAPE -> close();
      case ENTER -> chooseSelected();
      case DOWN -> move(1);
      case UP -> move(-1);
      case TAB -> move(event.isShiftDown() ? -1 : 1);
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void move(int by) {
    if (!list.getItems().isEmpty()) {
      int row =
          Math.floorMod(list.getSelectionModel().getSelectedIndex() + by, list.getItems().size());
      list.getSelectionModel().select(row);
      list.scrollTo(Math.max(0, row - MOST_ROWS / 2));
    }
  }

  /** A text field would otherwise glue the lines of a pasted stack trace together. */
  private static final class LogLineField extends TextField {
    @Override
    public void paste() {
      replaceSelection(
          Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "")
              .replaceAll("[\\r\\n\\t]+", " "));
    }
  }
}
