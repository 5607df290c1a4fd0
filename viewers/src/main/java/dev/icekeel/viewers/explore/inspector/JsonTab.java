package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.explore.JsonLines;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataJson;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.widget.CopyMenu;
import dev.icekeel.viewers.widget.IconButton;
import dev.icekeel.viewers.widget.Texts;
import dev.icekeel.viewers.widget.VisibleText;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.material2.Material2AL;

/** A metadata file's JSON, a line at a time, with a search box. */
final class JsonTab extends VBox {
  private static final Pattern KEYED = Pattern.compile("\\s*\"(?:[^\"\\\\]++|\\\\.)*+\":");
  private static final KeyCombination COPY = KeyCombination.keyCombination("Shortcut+C");

  private final JsonLines lines;
  private final TaskSlot slot;
  private final ListView<String> list;
  private final Label position = Texts.muted("");
  private List<Integer> matches = List.of();
  private int current;

  static Node of(InspectorContext context, Supplier<StoredFile> file) {
    return context.load(
        "Reading the JSON",
        task -> JsonLines.of(MetadataJson.text(file.get()).orRefuse(), task),
        lines -> new JsonTab(context.tasks(), lines));
  }

  private JsonTab(Tasks tasks, JsonLines lines) {
    this.lines = lines;
    slot = tasks.slot();
    list = new ListView<>(FXCollections.observableList(lines));
    list.setAccessibleText("JSON");
    list.setFixedCellSize(19);
    list.getStyleClass().addAll("json-lines", "edge-to-edge");
    list.setCellFactory(_ -> new Line());
    list.setOnKeyPressed(
        event -> {
          if (COPY.match(event) && !list.getSelectionModel().isEmpty()) {
            CopyMenu.toClipboard(list.getSelectionModel().getSelectedItem().strip());
          }
        });
    var search = new TextField();
    search.setId("json-search");
    search.setPromptText("Search");
    search.setAccessibleText("Search the JSON");
    search.textProperty().subscribe((_, text) -> search(text));
    search.setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            step(event.isShiftDown() ? -1 : 1);
          }
        });
    HBox.setHgrow(search, Priority.ALWAYS);
    var bar =
        new HBox(
            search,
            position,
            new IconButton(Material2AL.KEYBOARD_ARROW_UP, "Previous match", () -> step(-1)),
            new IconButton(Material2AL.KEYBOARD_ARROW_DOWN, "Next match", () -> step(1)),
            new IconButton(
                Material2AL.CONTENT_COPY,
                "Copy the JSON",
                () -> CopyMenu.toClipboard(lines.text())));
    bar.getStyleClass().addAll("view-bar", "inspector-bar");
    setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(bar, list);
    search("");
  }

  private void search(String text) {
    matches = List.of();
    if (text.isEmpty()) {
      slot.drop();
      position.setText(Quantities.count(lines.size(), "line"));
      return;
    }
    Pattern sought =
        Pattern.compile(text, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    slot.start(
        "Searching the JSON",
        task -> lines.find(sought, task),
        found -> {
          matches = found;
          current = 0;
          position.setText("No match");
          step(0);
        },
        failure -> position.setText(Failures.message(failure)));
  }

  private void step(int by) {
    if (!matches.isEmpty()) {
      current = Math.floorMod(current + by, matches.size());
      position.setText(Quantities.count(current + 1L) + " of " + Quantities.count(matches.size()));
      list.getSelectionModel().clearAndSelect(matches.get(current));
      list.scrollTo(Math.max(0, matches.get(current) - 4));
    }
  }

  private static final class Line extends ListCell<String> {
    private final Label key = Texts.styled("", "mono", "json-key");

    Line() {
      getStyleClass().add("mono");
      CopyMenu.on(
          this,
          menu -> {
            if (!isEmpty()) {
              menu.copy("Copy value", getText().strip().replaceAll("^\"|\"?,?$", ""))
                  .copy("Copy line", getItem().strip());
            }
          });
    }

    @Override
    protected void updateItem(@Nullable String line, boolean empty) {
      super.updateItem(line, empty);
      String text = empty || line == null ? "" : line;
      Matcher keyed = KEYED.matcher(text);
      int split = keyed.lookingAt() ? keyed.end() : 0;
      key.setText(VisibleText.line(text.substring(0, split)));
      setGraphic(key);
      setText(VisibleText.lines(text.substring(split)));
      setAccessibleText(text);
    }
  }
}
