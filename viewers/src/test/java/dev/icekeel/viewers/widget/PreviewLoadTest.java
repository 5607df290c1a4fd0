package dev.icekeel.viewers.widget;

import dev.icekeel.catalog.cache.LargeDownload;
import dev.icekeel.viewers.FxTest;
import org.junit.jupiter.api.Test;

class PreviewLoadTest extends FxTest {
  @Test
  void aLargeDownloadWaitsToBeAskedFor() {
    long needed = 1L << 30;
    show(
        () -> {
          var pane = new LoadingPane(tasks);
          pane.preview(
              "Reading the rows",
              (limits, _) -> {
                if (limits.bytes() < needed) {
                  throw new LargeDownload(needed, true);
                }
                return "The rows";
              },
              Texts::muted);
          return pane;
        });
    waitForText("This is a large download");

    clickOn("Download and show");

    waitForText("The rows");
  }
}
