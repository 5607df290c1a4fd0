package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyCombination.ModifierValue;
import org.junit.jupiter.api.Test;

class KeysTest extends WindowTest {
  /** JavaFX's Shortcut modifier is Cmd on macOS and Ctrl elsewhere. */
  @Test
  void noMenuNamesCtrlOrCmdItself() {
    List<KeyCombination> keys =
        onFx(
            () ->
                lookup(".menu-bar").queryAs(MenuBar.class).getMenus().stream()
                    .flatMap(menu -> menu.getItems().stream())
                    .map(MenuItem::getAccelerator)
                    .filter(Objects::nonNull)
                    .toList());

    assertThat(keys)
        .doesNotHaveDuplicates()
        .anyMatch(key -> key.getShortcut() == ModifierValue.DOWN)
        .allMatch(key -> key.getControl() == ModifierValue.UP && key.getMeta() == ModifierValue.UP);
  }
}
