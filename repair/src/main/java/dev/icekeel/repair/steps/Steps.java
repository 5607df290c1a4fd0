package dev.icekeel.repair.steps;

import dev.icekeel.repair.WrittenRepair;
import dev.icekeel.table.work.Progress;
import java.util.List;

/** Says how to apply a written repair. */
public final class Steps {
  private Steps() {}

  /**
   * The steps in order, to be numbered from 1. It may read the store, so it is not for the UI
   * thread.
   */
  public static List<Step> toApply(WrittenRepair repair, Progress progress) {
    progress.report("Working out the steps", 0, 0);
    return List.of(
        new Step("Stop the writers", "Stop every job that writes to the table or maintains it."),
        new Step(
            "Copy the files",
            "Copy what is in "
                + repair.folder()
                + " into "
                + repair.tableLocation()
                + ", the metadata file last."),
        new Step("Move the pointer", "Point the catalog at " + repair.metadataLocation() + "."),
        new Step("Verify", "Check the table again, and then start the writers."),
        new Step(
            "Undo, only if you must",
            "Point the catalog back at " + repair.plan().table().metadataFile() + "."));
  }
}
