package dev.icekeel.bench;

import java.util.Locale;

/** Prints figures as the rows of a Markdown table. */
final class Report {
  Report() {
    System.out.println("| Work | Icekeel | Baseline | Ratio | Target |\n|---|---|---|---|---|");
  }

  /** Two times in seconds, of which the first should be at most a multiple of the second. */
  void ratio(String work, double ours, double baseline, double atMost) {
    double ratio = ours / baseline;
    row(
        work,
        time(ours),
        time(baseline),
        format("%.2f", ratio),
        Double.isNaN(atMost) ? "" : verdict(format("at most %.2f", atMost), ratio <= atMost));
  }

  void figure(String work, double ours, String unit, double atMost) {
    row(
        work,
        format("%.0f ", ours) + unit,
        "",
        "",
        verdict(format("at most %.0f ", atMost) + unit, ours <= atMost));
  }

  void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  static String time(double seconds) {
    return seconds < 0.1 ? format("%.0f ms", seconds * 1000) : format("%.2f s", seconds);
  }

  private static String verdict(String target, boolean met) {
    return target + (met ? ": met" : ": **missed**");
  }

  private static String format(String pattern, double number) {
    return String.format(Locale.ROOT, pattern, number);
  }
}
