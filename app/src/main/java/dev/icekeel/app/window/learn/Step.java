package dev.icekeel.app.window.learn;

import java.util.Optional;

/**
 * What a lesson says, and where the window stands meanwhile. No step depends on the one before, so
 * Back always works.
 *
 * @param at a point in the table's history, as a user would type it
 * @param answer present if the step is something to try
 */
public record Step(
    String table, String at, LessonTarget target, String text, Optional<String> answer) {
  Step(String table, String at, LessonTarget target, String text) {
    this(table, at, target, text, Optional.empty());
  }

  Step answeredBy(String solution) {
    return new Step(table, at, target, text, Optional.of(solution));
  }
}
