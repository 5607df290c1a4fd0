package dev.icekeel.diagnose.diff;

import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.PastedPath;
import dev.icekeel.table.AsOf;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The ends of a comparison. */
public final class DiffEnds {
  private DiffEnds() {}

  /** The metadata file that typed text means, if any. A bare name lies beside the open file. */
  public static Optional<String> metadataFile(LoadedTable open, String typed) {
    String text = typed.strip().replaceAll("^[\"']|[\"']$", "");
    if (!text.matches("(?s).*\\.json(\\.gz)?")) {
      return Optional.empty();
    }
    return Optional.of(
        text.contains("/") || text.contains("\\")
            ? PastedPath.clean(typed)
            : FileNames.folderOf(
                    open.readableTable()
                        .map(table -> table.metadataFile().location())
                        .orElse(open.metadataFile()))
                + "/"
                + text);
  }

  /** As in "#14". */
  public static String name(TableState state) {
    return state
        .snapshot()
        .map(state.table().metadata().snapshots()::label)
        .orElse("the empty table");
  }

  /** The snapshot's parent, or the empty table for a first commit. Refuses if it has expired. */
  public static TableState parentOf(TableState state) {
    state.requireReadable();
    OptionalLong parent = state.snapshot().map(Snapshot::parentId).orElse(OptionalLong.empty());
    if (parent.isEmpty()) {
      return new TableState(
          state.table(),
          state.asOf(),
          Optional.empty(),
          state.schema(),
          Optional.empty(),
          List.of());
    } else if (state.table().metadata().snapshots().byId(parent.getAsLong()).isEmpty()) {
      throw new Refusal(
          "The parent of "
              + name(state)
              + ", snapshot "
              + parent.getAsLong()
              + ", has expired. Compare with another snapshot.");
    }
    return state.table().at(new AsOf.SnapshotId(parent.getAsLong()));
  }
}
