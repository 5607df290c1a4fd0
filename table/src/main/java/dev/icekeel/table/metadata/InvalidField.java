package dev.icekeel.table.metadata;

/**
 * A part of a metadata file that is absent or could not be understood.
 *
 * @param where its JSON path, as in {@code snapshots[2].snapshot-id}
 * @param problem completes the sentence, as in "is missing"
 * @param losesItem whether a whole list or map is lost with it, or what identifies one of its items
 */
public record InvalidField(String where, String problem, boolean losesItem) {
  public InvalidField(String where, String problem) {
    this(where, problem, false);
  }

  public String message() {
    return where + " " + problem;
  }
}
