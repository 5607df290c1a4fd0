package dev.icekeel.app.window.workspace;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.viewers.session.TableSession;
import dev.icekeel.viewers.theme.Tone;
import dev.icekeel.viewers.widget.Banner;
import java.util.HashSet;
import java.util.Set;
import javafx.scene.layout.VBox;

/**
 * The banners above a table: how it was opened, what is wrong with this state, and the latest news.
 */
final class TableNotices extends VBox {
  private final VBox standing = new VBox();
  private final VBox news = new VBox();
  private final Set<String> dismissed = new HashSet<>();

  TableNotices() {
    getChildren().addAll(standing, news);
  }

  void follow(TableSession session, NoticeActions actions) {
    session
        .state()
        .subscribe(
            state -> {
              LoadedTable loaded = session.loaded().get();
              standing.getChildren().clear();
              state
                  .obstacle()
                  .ifPresent(
                      obstacle ->
                          add(obstacle.message(), new Banner(Tone.DANGER, obstacle.message())));
              loaded
                  .notices()
                  .forEach(notice -> add(notice.message(), actions.banner(notice, loaded)));
              state
                  .notices()
                  .forEach(notice -> add(notice, new Banner(Tone.NEUTRAL, notice).oneLine()));
            });
  }

  /** Shows news in place of the last. */
  void tell(Banner banner) {
    news.getChildren().setAll(banner.dismissible());
  }

  private void add(String message, Banner banner) {
    if (!dismissed.contains(message)) {
      standing.getChildren().add(banner.dismissible(() -> dismissed.add(message)));
    }
  }
}
