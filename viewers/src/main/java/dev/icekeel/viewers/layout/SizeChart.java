package dev.icekeel.viewers.layout;

import dev.icekeel.diagnose.layout.FileSet;
import dev.icekeel.diagnose.layout.SizeHistogram;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.theme.Tone;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.scene.text.TextAlignment;

/** How many files there are of each size, with a line at the target. */
final class SizeChart extends Chart {
  private static final double LABEL_ROOM = 56;

  private final SizeHistogram sizes;
  private final BiConsumer<String, FileSet> open;

  SizeChart(SizeHistogram sizes, BiConsumer<String, FileSet> open) {
    super("File sizes");
    this.sizes = sizes;
    this.open = open;
  }

  @Override
  void paint(Pen pen, double width, double height) {
    List<SizeHistogram.Bucket> buckets = sizes.buckets();
    double step = width / buckets.size();
    double floor = height - Pen.LINE;
    double tallest = floor - 2 * Pen.LINE;
    long most = buckets.stream().mapToLong(bucket -> bucket.totals().files()).max().orElseThrow();
    int atTarget = (int) buckets.stream().filter(bucket -> bucket.from() < sizes.target()).count();
    int labelEvery = (int) Math.ceil(LABEL_ROOM / step);
    pen.rule(0, floor, width, 1);
    for (int i = 0; i < buckets.size(); i++) {
      SizeHistogram.Bucket bucket = buckets.get(i);
      double x = i * step;
      if ((atTarget - i) % labelEvery == 0 && (x >= LABEL_ROOM / 2 || i == 0)) {
        pen.rule(x, floor, 1, 4);
        String size = Quantities.size(bucket.from());
        double wide = Pen.width(size);
        pen.text(
            pen.muted(),
            size,
            TextAlignment.LEFT,
            Math.max(0, Math.min(x - wide / 2, width - wide)),
            floor + 12);
      }
      if (bucket.totals().files() > 0) {
        double tall = Math.max(2, tallest * bucket.totals().files() / most);
        String count = Quantities.count(bucket.totals().files());
        pen.box(pen.solid(Tone.SUCCESS, 0.8), x + 1, floor - tall, step - 2, tall);
        double room = Pen.width(count);
        if (room < step || bucket.totals().files() == most) {
          pen.text(
              pen.muted(),
              count,
              TextAlignment.LEFT,
              Math.max(0, Math.min(x + (step - room) / 2, width - room)),
              floor - tall - 8);
        }
        String title =
            "Files of " + Quantities.size(bucket.from()) + " to " + Quantities.size(bucket.to());
        spot(
            x,
            Pen.LINE,
            step,
            floor - Pen.LINE,
            () -> title + "\n" + bucket.totals().text(),
            () -> open.accept(title, bucket.files()));
      }
    }
    drawTarget(pen, atTarget * step, floor, width);
  }

  private void drawTarget(Pen pen, double x, double floor, double width) {
    for (double y = 2; y < floor - 3; y += 7) {
      pen.box(pen.muted(), Math.rint(x), y, 1, 4);
    }
    boolean onTheLeft = x > width / 2;
    pen.text(
        pen.muted(),
        (sizes.targetIsSet() ? "Target " : "Default target ") + Quantities.size(sizes.target()),
        onTheLeft ? TextAlignment.RIGHT : TextAlignment.LEFT,
        x + (onTheLeft ? -6 : 6),
        8);
  }
}
