package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The main job from end to end, as someone who has just installed Icekeel does it. */
class JourneyTest extends WindowTest {
  @Test
  void readABoundThenQueryAndTravelBack() {
    click("#open-sample");
    click("added");
    click("placed");
    type(KeyCode.DOWN, 3);
    assertThat(textsIn("#inspector"))
        .containsSubsequence("How the bounds of total are stored", "Lower", "-900.0", "Upper");

    click("products");
    click("Query");
    write("select count(*) from t");
    shortcut(KeyCode.ENTER);
    assertThat(cells()).containsExactly("8");

    Bounds slider = bounds(lookup("#timeline-slider").<Node>query()).query();
    drag(slider.getMaxX() - 30, slider.getCenterY())
        .dropTo(slider.getMinX() + 10, slider.getCenterY());
    settle();
    assertThat(cells()).containsExactly("5");

    click("Explore");
    assertThat(textsIn("#explore-tree")).contains("#1", "1 newer snapshot");
  }

  @Test
  void theKeyboardAloneDoesTheSame() {
    open("@sample");
    goTo("products");
    shortcut(KeyCode.DIGIT2);
    write("select count(*) from t");
    shortcut(KeyCode.ENTER);
    assertThat(cells()).containsExactly("8");

    shortcut(KeyCode.T);
    type(KeyCode.HOME);
    settle();
    assertThat(cells()).containsExactly("5");
  }

  @Test
  void aSnapshotsCountsAreSetSideBySide() {
    open("@sample");
    goTo("#20");
    click("Count rows");
    assertThat(cells()).containsExactlyInAnyOrder("18508", "18508", "18133");
  }

  @Test
  void theSearchBoxKnowsTheTableInViewAndClosesForAShortcut() {
    open("@sample");
    shortcut(KeyCode.K);
    write("shop.orders");
    settle();
    assertThat(textsIn(".search-box")).noneMatch(text -> text.startsWith("No match"));

    shortcut(KeyCode.DIGIT2);
    assertThat(textsIn(".search-box")).isEmpty();
  }

  private List<String> cells() {
    return onFx(
        () ->
            lookup(".grid-cell").queryAllAs(Label.class).stream()
                .filter(cell -> cell.isVisible() && cell.getParent().isVisible())
                .map(Label::getText)
                .toList());
  }
}
