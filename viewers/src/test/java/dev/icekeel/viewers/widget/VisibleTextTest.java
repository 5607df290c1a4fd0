package dev.icekeel.viewers.widget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.viewers.FxTest;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import org.junit.jupiter.api.Test;

class VisibleTextTest extends FxTest {
  private static final String ODD = "two\nlines\u202E" + "long ".repeat(3000);

  @Test
  void noWidgetGrowsOutOfShapeWithItsText() {
    FlowPane pane =
        show(
            () ->
                new FlowPane(
                    new Chip(ODD),
                    new Fact("Writer", new Link(ODD, () -> {})),
                    Texts.name(ODD, 200)));

    assertThat(onFx(() -> pane.getChildren().stream().map(node -> node.getLayoutBounds()).toList()))
        .allMatch(bounds -> bounds.getWidth() < 500 && bounds.getHeight() < 40);
    assertThat(texts()).noneMatch(text -> text.contains("\n") || text.contains("\u202E"));
  }

  @Test
  void aMessageKeepsItsLines() {
    assertThat(VisibleText.lines("a\r\n\tb\u0007")).isEqualTo("a\n\tb␇");
  }

  @Test
  void textThatIsCutCanBeReadByPointingAtIt() {
    Label name = show(() -> Texts.name("a name too long for its room", 60));
    interact(() -> WholeTextTips.watch(name.getScene()));

    moveTo(5, 5).moveTo(name);
    waitUntil(() -> name.getTooltip() != null);
    assertThat(onFx(() -> name.getTooltip().getText())).isEqualTo("a name too long for its room");
  }

  @Test
  void aTooltipIsMadeOnlyWhenItsControlIsPointedAt() {
    Label name = show(() -> Texts.plain("name"));
    moveTo(5, 5);
    interact(() -> HoverTip.install(name, () -> new Tooltip("more")));
    assertThat(onFx(() -> name.getTooltip() == null)).isTrue();

    moveTo(name);
    waitUntil(() -> name.getTooltip() != null);
    assertThat(onFx(() -> name.getTooltip().getText())).isEqualTo("more");
  }
}
