package dev.icekeel.diagnose.diff;

import java.util.Locale;

/** Writes a {@link SnapshotDiagram} as an SVG picture. */
public final class SnapshotDiagramSvg {
  private SnapshotDiagramSvg() {}

  public static String of(SnapshotDiagram diagram) {
    var svg =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'><rect width='100%%' height='100%%' fill='white'/>%n",
                diagram.width(),
                diagram.height()));
    int middle = SnapshotDiagram.BOX_HEIGHT / 2;
    for (SnapshotDiagram.Edge edge : diagram.edges()) {
      svg.append(
          String.format(
              Locale.ROOT,
              "<path d='M%d %d L%d %d' stroke='#8c959f'/>%n",
              edge.from().x() + SnapshotDiagram.BOX_WIDTH,
              edge.from().y() + middle,
              edge.to().x(),
              edge.to().y() + middle));
    }
    for (SnapshotDiagram.Box box : diagram.boxes()) {
      String fill =
          switch (box.side()) {
            case BEFORE -> "#ffebe9";
            case BOTH -> "#eaeef2";
            case AFTER -> "#dafbe1";
          };
      svg.append(
          String.format(
              Locale.ROOT,
              "<rect x='%d' y='%d' width='%d' height='%d' rx='6' fill='%s'/><text x='%d' y='%d'>%s</text>%n",
              box.x(),
              box.y(),
              SnapshotDiagram.BOX_WIDTH,
              SnapshotDiagram.BOX_HEIGHT,
              fill,
              box.x() + 8,
              box.y() + middle + 4,
              box.text()
                  .replace("&", "&amp;")
                  .replace("<", "&lt;")
                  .replace(">", "&gt;")
                  .replaceAll("\\p{Cntrl}", " ")));
    }
    return svg.append("</svg>\n").toString();
  }
}
