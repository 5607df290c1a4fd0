package dev.icekeel.viewers.file;

import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.Palette;
import dev.icekeel.viewers.theme.Tone;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;

/** A bar that shares its width among named amounts of bytes. */
final class ByteStrip extends Region {
  private static final double HEIGHT = 14;

  /** Slivers such as a magic number stay visible while there are few of them. */
  private static final double SLIVER = 3;

  record Share(String name, long bytes, Tone tone) {}

  private final List<Share> shares;
  private final long total;
  private final Canvas canvas = new Canvas();
  private final Palette palette = new Palette(this::requestLayout);
  private final double[] edges;
  private int chosen = -1;

  ByteStrip(List<Share> shares, IntConsumer onPick) {
    this.shares = shares;
    total = Math.max(1, shares.stream().mapToLong(Share::bytes).sum());
    edges = new double[shares.size() + 1];
    canvas.setManaged(false);
    getChildren().addAll(palette, canvas);
    setMinSize(0, HEIGHT);
    setPrefHeight(HEIGHT);
    setAccessibleText("Where the bytes go");
    if (!shares.isEmpty()) {
      Tooltip tip = new Tooltip();
      Tooltip.install(this, tip);
      setOnMouseMoved(event -> tip.setText(describe(shares.get(indexAt(event.getX())))));
      setOnMouseClicked(event -> onPick.accept(indexAt(event.getX())));
    }
  }

  /** Fades the other shares; -1 fades none. */
  void choose(int index) {
    chosen = index;
    requestLayout();
  }

  String describe(Share share) {
    return String.format(
        Locale.ROOT,
        "%s: %s, %.1f%%",
        share.name(),
        Quantities.size(share.bytes()),
        100.0 * share.bytes() / total);
  }

  @Override
  protected void layoutChildren() {
    double width = getWidth();
    double sliver = shares.size() * SLIVER < width / 4 ? SLIVER : 0;
    canvas.setWidth(width);
    canvas.setHeight(HEIGHT);
    GraphicsContext pen = canvas.getGraphicsContext2D();
    pen.clearRect(0, 0, width, HEIGHT);
    for (int i = 0; i < shares.size(); i++) {
      Share share = shares.get(i);
      edges[i + 1] = edges[i] + sliver + (width - sliver * shares.size()) * share.bytes() / total;
      double left = Math.rint(edges[i]);
      double drawn = Math.rint(edges[i + 1]) - left;
      if (drawn > 0) {
        pen.setGlobalAlpha(chosen < 0 || chosen == i ? 1 : 0.4);
        pen.setFill(palette.solid(share.tone()));
        pen.fillRoundRect(left, 0, drawn >= SLIVER ? drawn - 1 : drawn, HEIGHT, 3, 3);
      }
    }
  }

  private int indexAt(double x) {
    int found = Arrays.binarySearch(edges, x);
    return Math.clamp(found >= 0 ? found : -found - 2, 0, shares.size() - 1);
  }
}
