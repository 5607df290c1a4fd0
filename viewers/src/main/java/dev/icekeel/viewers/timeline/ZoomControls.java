package dev.icekeel.viewers.timeline;

import dev.icekeel.viewers.widget.IconButton;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.material2.Material2MZ;

/** Zoom buttons for a crowded timeline, and a scroll bar while it is zoomed. */
final class ZoomControls {
  private static final int CROWDED = 40;

  private final HBox buttons;
  private final ScrollBar scrollBar = new ScrollBar();
  private boolean following;

  ZoomControls(TimelineSlider slider) {
    IconButton out =
        new IconButton(
            Material2MZ.ZOOM_OUT, "Zoom out", () -> slider.zoom(1 / TimelineSlider.ZOOM_STEP));
    IconButton in =
        new IconButton(Material2MZ.ZOOM_IN, "Zoom in", () -> slider.zoom(TimelineSlider.ZOOM_STEP));
    buttons = new HBox(out, in);
    buttons.getStyleClass().add("zoom");
    buttons.managedProperty().bind(buttons.visibleProperty());
    scrollBar.setAccessibleText("Part of the history in view");
    slider
        .viewport()
        .subscribe(
            viewport -> {
              buttons.setVisible(viewport.stops() > CROWDED || viewport.isZoomed());
              out.setDisable(!viewport.isZoomed());
              in.setDisable(!viewport.canZoomIn());
              follow(viewport);
            });
    scrollBar
        .valueProperty()
        .addListener(
            (_, _, first) -> {
              if (!following) {
                slider.viewport().set(slider.viewport().get().from(first.doubleValue()));
              }
            });
  }

  Node buttons() {
    return buttons;
  }

  Node scrollBar() {
    return scrollBar;
  }

  private void follow(Viewport viewport) {
    following = true;
    double hidden = viewport.stops() - 1 - viewport.span();
    scrollBar.setVisible(viewport.isZoomed());
    scrollBar.setMax(hidden);
    scrollBar.setVisibleAmount(hidden * viewport.span() / viewport.stops());
    scrollBar.setBlockIncrement(viewport.span());
    scrollBar.setValue(viewport.first());
    following = false;
  }
}
