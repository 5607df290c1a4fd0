package dev.icekeel.viewers.widget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.viewers.FxTest;
import java.util.List;
import javafx.scene.control.Labeled;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class DenseTableTest extends FxTest {
  @Test
  void noValueIsCutWhileAnotherColumnHasRoomToSpare() {
    String wide = "2026-06-01 to 2026-06-02 / ".repeat(3);
    show(
        () ->
            new DenseTable<>("Ranges", List.of(wide))
                .text("Kind", 400, _ -> "data")
                .text("Range", 80, row -> row));

    waitUntil(() -> !lookup(wide).<Labeled>query().isTextTruncated());
    assertThat(onFx(() -> lookup("data").<Labeled>query().isTextTruncated())).isFalse();
  }

  @Test
  void oddTextIsShownOnOneLineAndCopiedAsText() {
    show(
        () ->
            new DenseTable<>("Odd", List.of("=cmd"))
                .text("Key", 100, row -> row)
                .text("Value", 100, _ -> "a\nb\u001b\u202Ec")
                .number("Rows", 100, _ -> "-1,200", _ -> -1200));
    assertThat(texts()).contains("a↵b␛�c");

    clickOn("=cmd").push(KeyCode.SHORTCUT, KeyCode.C);
    assertThat(onFx(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("'=cmd\t\"a\nb\u001b\u202Ec\"\t-1,200");
  }
}
