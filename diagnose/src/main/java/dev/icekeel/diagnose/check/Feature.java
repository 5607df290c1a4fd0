package dev.icekeel.diagnose.check;

import dev.icekeel.table.metadata.Snapshot;
import java.util.Optional;

/**
 * Something that a reader must support to read the table.
 *
 * @param since the oldest retained snapshot that needs it, where one does
 * @param isCurrent whether the selected snapshot needs it, and not only others
 */
public record Feature(String name, Optional<Snapshot> since, boolean isCurrent) {}
