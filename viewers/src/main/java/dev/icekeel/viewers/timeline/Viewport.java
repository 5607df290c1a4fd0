package dev.icekeel.viewers.timeline;

/**
 * The stretch of the stops that is in view. Stops are evenly spaced, and a position is a stop's
 * index or a fraction between two.
 */
record Viewport(int stops, double first, double span) {
  private static final double LEAST_SPAN = 8;

  static Viewport all(int stops) {
    return new Viewport(stops, 0, stops - 1);
  }

  boolean isZoomed() {
    return span < stops - 1;
  }

  boolean canZoomIn() {
    return span > LEAST_SPAN;
  }

  /** From 0 at the left edge to 1 at the right; a lone stop is at the right. */
  double fractionOf(double position) {
    return span == 0 ? 1 : (position - first) / span;
  }

  double positionAt(double fraction) {
    return first + fraction * span;
  }

  int stopAt(double fraction) {
    return Math.clamp(Math.round(positionAt(fraction)), 0, stops - 1);
  }

  /** Zooms in by a factor, keeping one position where it is. */
  Viewport zoomed(double factor, double around) {
    double narrower = Math.min(stops - 1, Math.max(LEAST_SPAN, span / factor));
    return new Viewport(stops, first, narrower).from(around - fractionOf(around) * narrower);
  }

  Viewport from(double position) {
    return new Viewport(stops, Math.clamp(position, 0, stops - 1 - span), span);
  }

  /** Moves just far enough to show a stop. */
  Viewport showing(int stop) {
    return from(Math.min(stop, Math.max(first, stop - span)));
  }
}
