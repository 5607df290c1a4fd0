package dev.icekeel.diagnose.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Divides a rectangle in proportion to weights, keeping the pieces near to square. */
public final class Treemap {
  private Treemap() {}

  public record Tile(double x, double y, double width, double height) {}

  /** A tile for each positive weight, in order. Descending weights give the squarest tiles. */
  public static List<Tile> of(double[] weights, double width, double height) {
    List<Tile> tiles = new ArrayList<>();
    Tile room = new Tile(0, 0, width, height);
    for (int first = 0; first < weights.length; ) {
      double remaining = Arrays.stream(weights, first, weights.length).sum();
      boolean upright = room.width() >= room.height();
      double length = upright ? room.height() : room.width();
      double depth = upright ? room.width() : room.height();
      int end = first + 1;
      while (end < weights.length
          && worstShape(weights, first, end + 1, length, depth / remaining)
              <= worstShape(weights, first, end, length, depth / remaining)) {
        end++;
      }
      double strip = Arrays.stream(weights, first, end).sum();
      double thickness = depth * strip / remaining;
      for (double along = 0; first < end; first++) {
        double size = length * weights[first] / strip;
        tiles.add(
            upright
                ? new Tile(room.x(), room.y() + along, thickness, size)
                : new Tile(room.x() + along, room.y(), size, thickness));
        along += size;
      }
      double left = Math.max(0, depth - thickness);
      room =
          upright
              ? new Tile(room.x() + thickness, room.y(), left, length)
              : new Tile(room.x(), room.y() + thickness, length, left);
    }
    return tiles;
  }

  /** The ratio of long side to short of the least square tile in a strip. */
  private static double worstShape(
      double[] weights, int first, int end, double length, double depthPerWeight) {
    double strip = Arrays.stream(weights, first, end).sum();
    return Arrays.stream(weights, first, end)
        .map(weight -> length * weight / strip / (strip * depthPerWeight))
        .map(ratio -> Math.max(ratio, 1 / ratio))
        .max()
        .orElseThrow();
  }
}
