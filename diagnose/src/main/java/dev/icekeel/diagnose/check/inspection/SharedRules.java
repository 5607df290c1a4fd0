package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Rule;

/** The rules that several checks report under, or that a run reports with no table to inspect. */
public final class SharedRules {
  public static final Rule MISSING_FILE =
      new Rule(
          "missing-file",
          Depth.METADATA,
          "A file that the table or its catalog refers to does not exist.");
  public static final Rule UNREADABLE_FILE =
      new Rule("unreadable-file", Depth.METADATA, "A file is cut short or corrupt.");
  public static final Rule NONCONFORMING_METADATA =
      new Rule(
          "nonconforming-metadata",
          Depth.METADATA,
          "A metadata file, manifest list or manifest departs from the specification, or Iceberg Java refuses it.");

  public static final Rule ORPHAN_FILE =
      new Rule(
          "orphan-file",
          Depth.FILES,
          "A file in the table's folder is referred to by no snapshot and no log.");

  private SharedRules() {}
}
