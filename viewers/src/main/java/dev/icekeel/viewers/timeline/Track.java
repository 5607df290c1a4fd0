package dev.icekeel.viewers.timeline;

/** Where the parts of the timeline lie on a canvas of some width. */
record Track(double width, int sideLanes, Viewport viewport) {
  static final double MARGIN = 30;
  static final double BAR_HEIGHT = 26;
  static final double BAR_BASE = 29;
  static final double BADGE_HEIGHT = 17;
  private static final double MAIN_Y = 41;
  private static final double LANE_GAP = 15;

  double x(double position) {
    return MARGIN + viewport.fractionOf(position) * length();
  }

  double fractionAt(double x) {
    return (x - MARGIN) / length();
  }

  /** The distance between two stops. */
  double spacing() {
    return length() / Math.max(1, viewport.span());
  }

  /** The first stop that touches the canvas. */
  int firstStop() {
    return (int) Math.max(0, Math.floor(viewport.positionAt(fractionAt(0))));
  }

  int lastStop() {
    return (int) Math.min(viewport.stops() - 1, Math.ceil(viewport.positionAt(fractionAt(width))));
  }

  double y(int lane) {
    return MAIN_Y + lane * LANE_GAP;
  }

  double badgeTop() {
    return y(sideLanes) + 13;
  }

  double axisY() {
    return badgeTop() + BADGE_HEIGHT + 11;
  }

  double height() {
    return axisY() + 10;
  }

  private double length() {
    return Math.max(1, width - 2 * MARGIN);
  }
}
