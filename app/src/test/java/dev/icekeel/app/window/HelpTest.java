package dev.icekeel.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.app.product.Product;
import java.io.IOException;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class HelpTest extends WindowTest {
  @Test
  void theShortcutsAreListedAndNoneActsBehindTheSheet() {
    open("@sample");
    shortcut(KeyCode.SLASH);
    assertThat(textsIn("#help"))
        .contains("Keyboard shortcuts", "Go to anything", "Run the statement", "F5");

    shortcut(KeyCode.W);
    type(KeyCode.ESCAPE);
    assertThat(texts()).doesNotContain("Keyboard shortcuts");
    assertThat(title()).startsWith("orders");
  }

  @Test
  void aboutGivesTheVersionAndTheLogsPlace() {
    goTo("About Icekeel");
    String log = settingsFolder.resolve("icekeel.log").toString();
    assertThat(textsIn("#help")).contains(Product.nameAndVersion(), log);

    click("Copy these details");
    assertThat(onFx(() -> Clipboard.getSystemClipboard().getString()))
        .contains(Product.nameAndVersion(), log);
  }

  @Test
  void theLogHasAFaultsStackButNotItsMessage() {
    var entry = new LogRecord(Level.SEVERE, "A fault");
    entry.setThrown(new IllegalStateException("password=hunter2", new IOException("hunter2")));
    new WindowLog(settingsFolder).publish(entry);

    assertThat(WindowLog.fileIn(settingsFolder))
        .content()
        .contains(
            "A fault",
            "java.lang.IllegalStateException",
            "Caused by java.io.IOException",
            "HelpTest.java")
        .doesNotContain("hunter2");
  }
}
