package dev.icekeel.repair.steps;

import dev.icekeel.table.metadata.TableMetadata;
import java.util.List;

/** How one kind of catalog is pointed at another metadata file. */
interface Repointing {
  /** A metadata file by the path that the catalog has, or is to have. */
  record Position(String location, TableMetadata metadata) {}

  /** Moves the pointer, if it is still where it is expected. The first step has this title. */
  List<RepairStep> move(String title, Position from, Position to);

  /** Takes back a {@link #move} between the same positions. */
  default List<RepairStep> undo(String title, Position from, Position to) {
    return move(title, to, from);
  }
}
