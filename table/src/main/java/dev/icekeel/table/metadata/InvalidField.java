package dev.icekeel.table.metadata;

/**
 * A part of a metadata file that is absent or could not be understood.
 *
 * @param where its JSON path, as in {@code snapshots[2].snapshot-id}
 * @param problem completes the sentence, as in "is missing"
 */
public record InvalidField(String where, String problem) {
  public String message() {
    return where + " " + problem;
  }
}
