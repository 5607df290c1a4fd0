package dev.icekeel.viewers.widget;

import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.material2.Material2AL;

/** Makes a layer of the window modal: while it shows, what lies behind is out of reach. */
public final class Overlay {
  private final Node layer;
  private final Runnable close;
  private Runnable restoreFocus = () -> {};

  /** Esc and the title bar's button run {@code close}, which ends by calling {@link #hide}. */
  public Overlay(Node layer, Runnable close) {
    this.layer = layer;
    this.close = close;
    layer.getStyleClass().add("overlay");
    layer.setVisible(false);
    layer.addEventHandler(KeyEvent.KEY_PRESSED, this::press);
  }

  public Node titleBar(String title) {
    var bar =
        new HBox(
            Texts.heading(title),
            Texts.spacer(),
            new IconButton(Material2AL.CLOSE, "Close", close));
    bar.getStyleClass().add("sheet-title");
    return bar;
  }

  public void show() {
    if (!layer.isVisible()) {
      Optional<Node> focused = Optional.ofNullable(layer.getScene().getFocusOwner());
      restoreFocus = () -> focused.ifPresent(Node::requestFocus);
    }
    setShown(true);
  }

  public void hide() {
    setShown(false);
    restoreFocus.run();
    restoreFocus = () -> {};
  }

  private void setShown(boolean shown) {
    layer.setVisible(shown);
    layer
        .getParent()
        .getChildrenUnmodifiable()
        .forEach(each -> each.setDisable(shown && !each.equals(layer)));
  }

  private void press(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE) {
      close.run();
      event.consume();
    } else if (event.isShortcutDown() && event.getCode() != KeyCode.Q) {
      // The menus' keys work even while the menu bar is disabled.
      event.consume();
    }
  }
}
