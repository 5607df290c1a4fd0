package dev.icekeel.viewers.widget;

import dev.icekeel.catalog.secret.Secrets;
import dev.icekeel.viewers.task.BackgroundTask;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.theme.Icons;
import dev.icekeel.viewers.theme.Tone;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.material2.Material2AL;
import org.kordamp.ikonli.material2.Material2OutlinedAL;

/** What a pane shows in place of content: nothing there, still loading, or failed. */
public final class Placeholder extends VBox {
  private final HBox actions = new HBox();

  private Placeholder(Node... parts) {
    super(parts);
    getStyleClass().add("placeholder-state");
    actions.getStyleClass().add("actions");
    setMinSize(0, 0);
  }

  public static Placeholder empty(String title, String detail) {
    return empty(Material2OutlinedAL.INBOX, title, detail);
  }

  public static Placeholder empty(Ikon glyph, String title, String detail) {
    return new Placeholder(Icons.of(glyph), Texts.heading(title), detail(detail));
  }

  public static Placeholder largeDownload(String detail) {
    return empty(Material2OutlinedAL.CLOUD_DOWNLOAD, "This is a large download", detail);
  }

  public static Placeholder error(String title, String message) {
    String masked = Secrets.mask(message);
    return new Placeholder(
        Icons.of(Material2AL.ERROR_OUTLINE, Tone.DANGER),
        Texts.heading(title),
        CopyMenu.on(detail(masked), masked));
  }

  /** An error, or a calm "Cancelled" when that is all that happened. */
  public static Placeholder failed(String title, Throwable failure) {
    return Failures.isCancellation(failure)
        ? empty(Material2AL.BLOCK, "Cancelled", "This was stopped before it finished.")
        : error(title, Failures.message(failure));
  }

  public static Placeholder loading(BackgroundTask task) {
    ProgressBar bar = new ProgressBar();
    bar.getStyleClass().add("small");
    bar.progressProperty().bind(task.step().map(BackgroundTask.Step::fraction));
    bar.setAccessibleText(task.name());
    Label step = Texts.muted("");
    step.textProperty().bind(task.step().map(BackgroundTask.Step::text));
    return new Placeholder(bar, step).action("Cancel", task::cancel);
  }

  public Placeholder action(String label, Runnable action) {
    if (actions.getChildren().isEmpty()) {
      getChildren().add(actions);
    }
    actions.getChildren().add(new Link(label, action));
    return this;
  }

  private static Label detail(String text) {
    Label label = Texts.paragraph(text);
    label.getStyleClass().add("detail");
    return label;
  }
}
