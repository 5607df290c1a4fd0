package dev.icekeel.diagnose.check.rules.files;

import dev.icekeel.diagnose.check.inspection.Check;
import java.util.List;

/** The checks of this package, in the order in which they run. */
public final class FileRules {
  private FileRules() {}

  public static List<Check> create() {
    return List.of(
        new MissingFile(),
        new UnreadableFile(),
        new WrongFileSize(),
        new MissingFieldIds(),
        new WrongColumnType(),
        new RefusedValues(),
        new WrongFooterStatistics(),
        new WrongRecordCount(),
        new WrongPartition(),
        new NullInRequired(),
        new WrongBounds(),
        new InvalidSplitOffsets(),
        new DuplicateKey(),
        new RefusedScan());
  }
}
