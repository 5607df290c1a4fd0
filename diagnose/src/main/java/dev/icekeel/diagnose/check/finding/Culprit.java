package dev.icekeel.diagnose.check.finding;

/**
 * Which of a file's three accounts of itself is at fault: its manifest entry, its footer or its
 * rows. Only the first can be mended without writing the file again.
 */
public enum Culprit {
  /** The entry is wrong, so correcting the manifest mends the fault. */
  MANIFEST,
  /** The footer is wrong, so the file must be written again. */
  FOOTER,
  /** Both are wrong. The writer miscounted, or the rows were damaged after it had counted them. */
  MANIFEST_AND_FOOTER,
  /** The stored values themselves are not allowed. */
  ROWS,
  /** They disagree, and what has been read does not show which is wrong. */
  UNDECIDED
}
