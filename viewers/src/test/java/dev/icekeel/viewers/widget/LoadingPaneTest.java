package dev.icekeel.viewers.widget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.viewers.FxTest;
import java.util.ArrayList;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.Observable;
import org.junit.jupiter.api.Test;

class LoadingPaneTest extends FxTest {
  /** A task that has ended no longer closes its result, so someone else must have it. */
  @Test
  void aFinishedResultIsHandedOverEvenIfItIsDroppedBeforeItIsDrawn() {
    List<String> handed = new ArrayList<>();
    LoadingPane pane = show(() -> new LoadingPane(tasks));

    interact(
        () -> {
          pane.load(
              "Reading",
              _ -> "rows",
              result -> {
                handed.add(result);
                return Texts.plain(result);
              });
          tasks.running().addListener((Observable _) -> Platform.runLater(pane::drop));
        });
    settle();

    assertThat(handed).containsExactly("rows");
    assertThat(texts()).doesNotContain("rows");
  }
}
