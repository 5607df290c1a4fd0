package dev.icekeel.viewers.layout;

import dev.icekeel.diagnose.layout.ColumnRanges;
import dev.icekeel.diagnose.layout.FileSet;
import dev.icekeel.diagnose.layout.Range;
import dev.icekeel.diagnose.layout.ValueAxis;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.value.Value;
import dev.icekeel.viewers.grid.CellText;
import dev.icekeel.viewers.theme.Tone;
import java.util.List;
import java.util.function.BiConsumer;
import javafx.scene.text.TextAlignment;

/** Each file's range of a column as a bar. A staircase is sorted data, and a block is overlap. */
final class RangeChart extends Chart {
  private static final double THICKEST = 16;
  private static final double SHORTEST = 3;

  private final List<ColumnRanges.Band> bands;
  private final ValueAxis axis;
  private final BiConsumer<String, FileSet> open;

  RangeChart(
      String column,
      List<ColumnRanges.Band> bands,
      ValueAxis axis,
      BiConsumer<String, FileSet> open) {
    super("Each file's range of " + column);
    this.bands = bands;
    this.axis = axis;
    this.open = open;
  }

  @Override
  void paint(Pen pen, double width, double height) {
    double floor = height - Pen.LINE;
    double step = Math.min(THICKEST, (floor - 4) / bands.size());
    double gap = step > 4 ? Math.rint(step / 4) : 0;
    double length = width - SHORTEST;
    drawAxis(pen, width, floor);
    for (int i = 0; i < bands.size(); i++) {
      ColumnRanges.Band band = bands.get(i);
      if (band.count() > 1) {
        bar(pen, band.whole(), 0.3, length, i * step + gap / 2, step - gap);
      }
      bar(pen, band.typical(), 0.9, length, i * step + gap / 2, step - gap);

      spot(
          0,
          i * step,
          width,
          step,
          () ->
              band.fileName().orElse(Quantities.count(band.count(), "file")) + "\n" + rangeOf(band),
          () -> open.accept("Files " + rangeOf(band).replace('\n', ' '), band.files()));
    }
  }

  private void bar(
      Pen pen, Range range, double opacity, double length, double y, double thickness) {
    double from = axis.place(range.lower()) * length;
    pen.box(
        pen.solid(Tone.ACCENT, opacity),
        from,
        y,
        axis.place(range.upper()) * length - from + SHORTEST,
        thickness);
  }

  private void drawAxis(Pen pen, double width, double floor) {
    pen.rule(0, floor, width, 1);
    Value first = axis.nearest(0);
    Value last = axis.nearest(1);
    if (first.equals(last)) {
      pen.text(
          pen.muted(),
          Pen.fitted(first.text(), width),
          TextAlignment.CENTER,
          width / 2,
          floor + 12);
      return;
    }
    String left = Pen.fitted(first.text(), width * 0.47);
    String right = Pen.fitted(last.text(), width * 0.47);
    pen.text(pen.muted(), left, TextAlignment.LEFT, 0, floor + 12);
    pen.text(pen.muted(), right, TextAlignment.RIGHT, width, floor + 12);
    Value middle = axis.nearest(0.5);
    String label = CellText.oneLine(middle.text());
    double x = axis.place(middle) * (width - SHORTEST) + SHORTEST / 2;
    double reach = Pen.width(label) / 2 + 12;
    if (x - reach > Pen.width(left) && x + reach < width - Pen.width(right)) {
      pen.rule(x, floor, 1, 4);
      pen.text(pen.muted(), label, TextAlignment.CENTER, x, floor + 12);
    }
  }

  private static String rangeOf(ColumnRanges.Band band) {
    return "from " + text(band.whole().lower()) + "\nto " + text(band.whole().upper());
  }

  private static String text(Value value) {
    return CellText.oneLine(value.text());
  }
}
