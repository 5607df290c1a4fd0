package dev.icekeel.viewers.widget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.work.Refusal;
import dev.icekeel.viewers.FxTest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncrementalLayoutTest extends FxTest {
  private final List<String> heard = new ArrayList<>();
  private StackPane host;
  private IncrementalLayout incremental;

  @BeforeEach
  void showOldContent() {
    host = show(() -> new StackPane(new Label("old")));
    incremental = onFx(() -> new IncrementalLayout(host, tasks));
  }

  @Test
  void theOldContentStaysUntilEveryPartOfTheNewIsThere() {
    interact(
        () ->
            enter(
                () ->
                    withPart(
                        page -> {
                          heard.add("new is visible: " + page.isVisible());
                          heard.add(((Label) host.getChildren().getFirst()).getText());
                          page.getChildren().add(new Label("part"));
                        })));
    settle();

    assertThat(heard).containsExactly("new is visible: false", "old", "shown");
    assertThat(texts()).containsExactly("page", "part");
    assertThat(onFx(() -> host.getChildren().getFirst().getLayoutBounds()))
        .isEqualTo(onFx(host::getLayoutBounds));
  }

  @Test
  void newerContentTakesThePlaceOfWhatIsHalfWayIn() {
    interact(() -> enter(() -> withPart(_ -> enter(() -> new Label("newer")))));
    settle();

    assertThat(heard).containsExactly("shown");
    assertThat(texts()).containsExactly("newer");
    assertThat(host.getChildren()).hasSize(1);
  }

  @Test
  void aPartThatFailsIsReportedAndLeavesNothingBehind() {
    interact(
        () ->
            enter(
                () ->
                    withPart(
                        _ -> {
                          throw new Refusal("No such column.");
                        })));
    settle();

    assertThat(heard).containsExactly("No such column.");
    assertThat(host.getChildren()).hasSize(1);
  }

  @Test
  void aPartOfWhatIsShownAlreadyIsAddedAtOnce() {
    interact(
        () -> {
          IncrementalLayout.add(host.getChildren().getFirst(), () -> heard.add("part"));
          heard.add("returned");
        });

    assertThat(heard).containsExactly("part", "returned");
  }

  private void enter(Supplier<Node> content) {
    incremental.show(content, () -> heard.add("shown"), failure -> heard.add(failure.getMessage()));
  }

  private static Node withPart(Consumer<VBox> part) {
    var page = new VBox(new Label("page"));
    page.sceneProperty()
        .subscribe(
            scene -> {
              if (scene != null) {
                IncrementalLayout.add(page, () -> part.accept(page));
              }
            });
    return page;
  }
}
