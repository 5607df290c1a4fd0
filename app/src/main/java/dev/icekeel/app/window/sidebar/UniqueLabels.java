package dev.icekeel.app.window.sidebar;

import java.util.ArrayList;
import java.util.List;

/** Tells apart things of one name by where they are. */
final class UniqueLabels {
  private UniqueLabels() {}

  /**
   * The last parts of a place, as few as no other place has at the same distance from its end.
   * Empty when there is no other place.
   */
  static String difference(String place, List<String> others) {
    List<String> parts = fromTheEnd(place);
    List<List<String>> rivals = others.stream().map(UniqueLabels::fromTheEnd).toList();
    List<String> telling = new ArrayList<>();
    for (int i = 0; i < parts.size() && !rivals.isEmpty(); i++) {
      int depth = i;
      List<List<String>> alike =
          rivals.stream()
              .filter(rival -> depth < rival.size() && rival.get(depth).equals(parts.get(depth)))
              .toList();
      if (alike.size() < rivals.size()) {
        telling.addFirst(parts.get(depth));
      }
      rivals = alike;
    }
    return String.join("/", telling);
  }

  private static List<String> fromTheEnd(String place) {
    return List.of(place.split("[/\\\\]+| · ")).reversed();
  }
}
