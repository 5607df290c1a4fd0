package dev.icekeel.viewers.widget;

import java.util.function.Supplier;
import javafx.animation.PauseTransition;
import javafx.event.ActionEvent;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.OverrunStyle;
import javafx.scene.input.KeyCode;
import javafx.util.Duration;

/** Text that goes somewhere, by click, Space or Enter. */
public final class Link extends Hyperlink {
  public Link(String text, Runnable action) {
    super(VisibleText.line(text));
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

  /** A link that copies a text, and says for a moment that it has. */
  public static Link copying(String label, Supplier<String> text) {
    Link link = new Link(label, () -> CopyMenu.toClipboard(text.get()));
    var moment = new PauseTransition(Duration.seconds(2));
    moment.setOnFinished(_ -> link.setText(label));
    link.addEventHandler(
        ActionEvent.ACTION,
        _ -> {
          link.setText("Copied");
          moment.playFromStart();
        });
    return link;
  }

  /** A link whose text is an id or a path: monospaced, and copied by right-click. */
  public static Link mono(String text, Runnable action) {
    Link link = new Link(text, action);
    link.getStyleClass().add("mono");
    link.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    return CopyMenu.on(link, text);
  }
}
