package dev.icekeel.viewers.widget;

import javafx.scene.control.Hyperlink;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.KeyCode;

/** Text that goes somewhere, by click, Space or Enter. */
public final class Link extends Hyperlink {
  public Link(String text, Runnable action) {
    super(Legible.line(text));
    setMnemonicParsing(false);
    setOnAction(_ -> action.run());
    setOnKeyPressed(
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            event.consume();
            fire();
          }
        });
  }

  /** A link whose text is an id or a path: monospaced, and copied by right-click. */
  public static Link mono(String text, Runnable action) {
    Link link = new Link(text, action);
    link.getStyleClass().add("mono");
    link.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    return CopyMenu.on(link, text);
  }
}
