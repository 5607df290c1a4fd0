package dev.icekeel.viewers;

import dev.icekeel.viewers.changes.ChangesView;
import dev.icekeel.viewers.check.CheckView;
import dev.icekeel.viewers.explore.ExploreView;
import dev.icekeel.viewers.layout.LayoutView;
import dev.icekeel.viewers.query.QueryView;
import dev.icekeel.viewers.session.SnapshotView;
import dev.icekeel.viewers.session.TableSession;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The views of a snapshot, in the order of the switcher. */
public final class SnapshotViews {
  private SnapshotViews() {}

  /**
   * A view and how to build it.
   *
   * @param isEager whether it is built when a table opens, rather than when first shown
   */
  public record Entry(String title, Function<TableSession, SnapshotView> build, boolean isEager) {}

  public static List<Entry> all() {
    List<Entry> views = new ArrayList<>();
    views.add(new Entry(SnapshotView.EXPLORE, ExploreView::new, false));
    views.add(new Entry(SnapshotView.QUERY, QueryView::new, false));
    views.add(new Entry(ChangesView.TITLE, ChangesView::new, false));
    views.add(new Entry(LayoutView.TITLE, LayoutView::new, false));
    views.add(new Entry(SnapshotView.CHECK, CheckView::new, true));
    return List.copyOf(views);
  }
}
