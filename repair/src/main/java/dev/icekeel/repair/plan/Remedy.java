package dev.icekeel.repair.plan;

import dev.icekeel.repair.change.RepairDraft;
import java.util.List;

/** How an option is carried out. */
public sealed interface Remedy {
  /** New files, which Icekeel writes to a local folder. */
  record NewFiles(RepairDraft rewrite) implements Remedy {}

  /** Commands for the user to run, in order. Nothing is written. */
  record Commands(List<String> commands) implements Remedy {}
}
