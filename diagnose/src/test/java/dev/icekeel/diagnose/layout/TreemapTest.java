package dev.icekeel.diagnose.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TreemapTest {
  @Test
  void tilesHaveTheirShareOfTheAreaAndNeverOverlap() {
    Random random = new Random(6);
    for (int round = 0; round < 40; round++) {
      double[] weights =
          random
              .doubles(1 + random.nextInt(60))
              .map(each -> -Math.pow(10, 9 * each))
              .sorted()
              .map(each -> -each)
              .toArray();
      double total = Arrays.stream(weights).sum();

      List<Treemap.Tile> tiles = Treemap.of(weights, 600, 200);

      assertThat(tiles).hasSize(weights.length);
      for (int i = 0; i < weights.length; i++) {
        Treemap.Tile tile = tiles.get(i);
        assertThat(tile.width() * tile.height())
            .isCloseTo(120_000 * weights[i] / total, within(1e-6));
        assertThat(Math.max(tile.x() + tile.width() - 600, tile.y() + tile.height() - 200))
            .isLessThan(1e-6);
        assertThat(tiles.subList(0, i))
            .noneMatch(
                other ->
                    overlap(tile.x(), tile.width(), other.x(), other.width())
                        && overlap(tile.y(), tile.height(), other.y(), other.height()));
      }
    }
  }

  @Test
  void equalWeightsGiveSquares() {
    assertThat(Treemap.of(new double[] {1, 1, 1, 1}, 10, 10))
        .allMatch(tile -> tile.width() == 5 && tile.height() == 5);
  }

  private static boolean overlap(
      double start, double length, double otherStart, double otherLength) {
    return Math.min(start + length, otherStart + otherLength) - Math.max(start, otherStart) > 1e-9;
  }
}
