package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.viewers.widget.Link;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class FocusTest extends WindowTest {
  @Test
  void theKeyboardStaysInTheViewWhenAFollowedLinkGoesAway() {
    open("@sample");
    clickOn((Node node) -> node instanceof Link link && link.getText().startsWith("#20, by"));
    waitForText("Snapshot #20");
    Node view = onFx(() -> window.workspace().currentTable().orElseThrow().node());

    waitUntil(() -> view.isFocusWithin() && !(stage.getScene().getFocusOwner() instanceof Link));
    type(KeyCode.X);
    assertThat(textsIn("#catalog-list")).contains("products");
  }
}
