package dev.icekeel.app.window.help;

import dev.icekeel.viewers.theme.Theme;
import dev.icekeel.viewers.widget.Overlay;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;

/** Lies over the window with one page of help, until Esc or a click beside it. */
public final class HelpSheet extends StackPane {
  private final Overlay overlay = new Overlay(this, this::hide);

  public HelpSheet() {
    setId("help");
    Theme.attach(this, HelpSheet.class, "help.css");
    setOnMousePressed(
        event -> {
          if (equals(event.getTarget())) {
            hide();
          }
        });
  }

  public void showShortcuts(MenuBar menus) {
    show("Keyboard shortcuts", new Shortcuts(menus));
  }

  public void showAbout(Path settingsFolder, Path log) {
    show("About Icekeel", new About(settingsFolder, log));
  }

  private void show(String title, Node page) {
    var scroll = new ScrollPane(page);
    scroll.setFitToWidth(true);
    var sheet = new BorderPane(scroll);
    sheet.setTop(overlay.titleBar(title));
    sheet.getStyleClass().add("sheet");
    sheet.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    getChildren().setAll(sheet);
    overlay.show();
    scroll.requestFocus();
  }

  private void hide() {
    overlay.hide();
    getChildren().clear();
  }
}
