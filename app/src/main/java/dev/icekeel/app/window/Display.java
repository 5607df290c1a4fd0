package dev.icekeel.app.window;

import dev.icekeel.table.work.Refusal;
import java.util.Locale;
import java.util.Map;

/** Says, before JavaFX fails in its own words, why a window cannot open. */
final class Display {
  private static final String INSTEAD = " The command line needs no window: see `icekeel --help`.";

  private Display() {}

  /**
   * Refuses if Linux has no DISPLAY. JavaFX on Linux speaks X11 only, so under Wayland it needs
   * XWayland's DISPLAY too.
   */
  static void require(String system, Map<String, String> environment) {
    if (system.startsWith("Linux") && environment.getOrDefault("DISPLAY", "").isBlank()) {
      String remedy =
          environment.containsKey("WAYLAND_DISPLAY")
              ? "Turn on XWayland."
              : "Run Icekeel in a desktop session, or connect with `ssh -X`.";
      throw new Refusal(
          "There is no display to open the window on: DISPLAY is not set. " + remedy + INSTEAD);
    }
  }

  static Refusal explain(Throwable failure, Map<String, String> environment) {
    String reason = Refusal.reasonOf(failure);
    String lower = reason.toLowerCase(Locale.ROOT);
    if (lower.contains("open display")) {
      return new Refusal(
          "Cannot reach the display "
              + environment.get("DISPLAY")
              + ". Check DISPLAY, or connect with `ssh -X`."
              + INSTEAD,
          failure);
    }
    if (lower.contains("gtk")
        || lower.contains("glass")
        || lower.contains("no toolkit")
        || lower.contains("shared object")) {
      return new Refusal(
          "The window needs GTK 3, which did not load ("
              + reason
              + "). Install it: `apt install libgtk-3-0 libxtst6` or `dnf install gtk3 libXtst`."
              + INSTEAD,
          failure);
    }
    return new Refusal("The window could not open: " + reason, failure);
  }
}
