package dev.icekeel.viewers.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.session.TableSession;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;

class CopyQueryTest extends FxTest {
  @Test
  void aSnapshotsInspectorCopiesAQueryForIt() {
    TableSession session = sessions.sample("shop.products");
    long id = session.state().get().snapshot().orElseThrow().id();
    show(() -> new ExploreView(session).node());
    interact(() -> session.goTo(new NodeAddress.OfSnapshot(id)));
    waitForText("Copy query for");
    screenshot("snapshot-copy-query");
    interact(
        () ->
            lookup(".inspector-header .menu-button")
                .queryAs(javafx.scene.control.MenuButton.class)
                .getItems()
                .getFirst()
                .fire());
    assertThat(onFx(() -> Clipboard.getSystemClipboard().getString()))
        .isEqualTo("SELECT * FROM `shop`.`products` VERSION AS OF " + id);
  }
}
