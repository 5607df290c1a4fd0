package dev.icekeel.diagnose.check.storage;

import dev.icekeel.diagnose.check.finding.Message;
import java.util.List;
import java.util.Optional;

/**
 * The files in a table's folder that it does not refer to, and whether they may go.
 *
 * @param reason why there is no command to remove them; empty if there is one
 */
public record Unreferenced(Status status, List<StoredObject> files, String reason) {
  public enum Status {
    /** The folder could not be listed, so no file is known. */
    UNLISTED,
    /** They may be in use or be needed for a repair, so they are not called orphans. */
    IN_DOUBT,
    /**
     * They are orphans as far as can be seen, but an engine's clean-up could remove other files.
     */
    ORPHANS,
    /** They are orphans, and an engine's clean-up removes just them. */
    REMOVABLE
  }

  public boolean areOrphans() {
    return status == Status.ORPHANS || status == Status.REMOVABLE;
  }

  /** Why the files are not called orphans. */
  public Optional<String> doubt() {
    return areOrphans() ? Optional.empty() : Optional.of(reason);
  }

  Unreferenced withoutData() {
    return new Unreferenced(
        status,
        files.stream().map(StoredObject::withoutData).toList(),
        Message.withoutData(reason));
  }
}
