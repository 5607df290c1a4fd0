package dev.icekeel.app.window.learn;

import java.util.List;

/** A few steps on one theme, the last of which is something to try. */
public record Lesson(String title, List<Step> steps) {
  static Lesson of(String title, Step... steps) {
    return new Lesson(title, List.of(steps));
  }

  public static List<Lesson> all() {
    return List.of(
        ReadingLessons.COMMIT,
        ReadingLessons.PRUNING,
        ReadingLessons.PARTITIONING,
        ReadingLessons.RENAME,
        ChangingLessons.DELETES,
        ChangingLessons.REFS,
        ChangingLessons.UPKEEP,
        ChangingLessons.RESCUE);
  }
}
