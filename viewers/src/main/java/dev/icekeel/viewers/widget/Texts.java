package dev.icekeel.viewers.widget;

import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;

/** Labels in the window's few text styles. Each is also a style class of the same name. */
public final class Texts {
  private Texts() {}

  public static Label plain(String text) {
    return styled(text);
  }

  public static Label strong(String text) {
    return styled(text, "strong");
  }

  public static Label muted(String text) {
    return styled(text, "muted");
  }

  /** Values, ids, paths and SQL. */
  public static Label mono(String text) {
    return styled(text, "mono");
  }

  /** A value that Icekeel worked out, as against one that is stored. */
  public static Label derived(String text) {
    return styled(text, "derived");
  }

  /** In place of a value that is absent, such as "unknown" or "NULL". */
  public static Label absent(String text) {
    return styled(text, "absent");
  }

  /** The small label above a value. */
  public static Label caption(String text) {
    return styled(text, "caption");
  }

  /** The title of a section. */
  public static Label heading(String text) {
    return styled(text, "heading");
  }

  /** Muted sentences that wrap. */
  public static Label paragraph(String text) {
    Label label = sentences(text);
    label.getStyleClass().add("muted");
    return label;
  }

  /** Text that wraps, and keeps its own line breaks. */
  public static Label sentences(String text) {
    Label label = new Label(VisibleText.lines(text));
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  /** A path that loses its middle when there is no room, and can be copied whole. */
  public static Label path(String path) {
    Label label = styled(path, "mono", "muted");
    label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    label.setTooltip(new Tooltip(label.getText()));
    return CopyMenu.on(label, path);
  }

  /** A name that keeps its room when its row is tight, and loses its middle past a width. */
  public static Label name(String text, double widest) {
    Label label =
        new Label(VisibleText.line(text)) {
          @Override
          protected double computePrefWidth(double height) {
            return Math.min(widest, super.computePrefWidth(height));
          }
        };
    label.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  /** Room that takes up the rest of a row. */
  public static Region spacer() {
    Region spacer = new Region();
    HBox.setHgrow(spacer, Priority.ALWAYS);
    return spacer;
  }

  public static Label styled(String text, String... styleClasses) {
    Label label = new Label(VisibleText.line(text));
    label.getStyleClass().addAll(styleClasses);
    return label;
  }
}
