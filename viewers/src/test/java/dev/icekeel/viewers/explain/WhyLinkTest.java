package dev.icekeel.viewers.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.viewers.FxTest;
import dev.icekeel.viewers.explore.ExploreView;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.widget.Link;
import javafx.scene.control.Labeled;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class WhyLinkTest extends FxTest {
  @Test
  void theFilterBoxLeadsToTheFunnelAndTheFunnelToAFile() {
    TableSession session = sessions.sample("shop.products");
    show(() -> new ExploreView(session).node());
    clickOn("#explore-filter").write("id > 5", 0).type(KeyCode.ENTER);
    waitForText("1 of 2 files may match");

    clickOn("Why?");
    waitUntil(() -> lookup(".funnel .chip").queryAll().size() == 2);

    assertThat(lookup(".funnel .label").queryAllAs(Labeled.class))
        .extracting(Labeled::getText)
        .contains("1 file read: its range overlaps id > 5", "skipped");
    interact(() -> lookup(".funnel .hyperlink").queryAs(Link.class).fire());
    assertThat(session.selection().get()).isInstanceOf(NodeAddress.OfFile.class);
  }
}
