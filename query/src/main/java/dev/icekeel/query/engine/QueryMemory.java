package dev.icekeel.query.engine;

import dev.icekeel.table.work.Refusal;

/** How much memory DuckDB may take before it spills to disk. */
final class QueryMemory {
  private static final String VARIABLE = "ICEKEEL_QUERY_MB";

  /** DuckDB's own 80% and Java's heap together pass what the machine has. */
  private static final String USUAL = "50%";

  private QueryMemory() {}

  /** As DuckDB's memory_limit takes it. */
  static String ofUser() {
    String megabytes = System.getenv().getOrDefault(VARIABLE, "").strip();
    if (!megabytes.matches("([1-9]\\d{0,8})?")) {
      throw new Refusal(VARIABLE + " must be a number of megabytes, not \"" + megabytes + "\".");
    }
    return megabytes.isEmpty() ? USUAL : megabytes + "MiB";
  }

  /** In place of DuckDB's advice, which is to change settings that a query here cannot. */
  static String exhausted(String message) {
    return "The query ran out of memory, in a step that cannot spill to disk, or of room for what it spills: "
        + message.lines().findFirst().orElse("").replaceFirst("\\.?$", ".")
        + " Select fewer rows or columns, or raise "
        + VARIABLE
        + ".";
  }
}
