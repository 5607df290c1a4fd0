package dev.icekeel.viewers.check;

import dev.icekeel.diagnose.check.Report;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.storage.Amount;
import dev.icekeel.diagnose.check.storage.StorageCategory;
import dev.icekeel.diagnose.check.storage.StorageUse;
import dev.icekeel.table.Table;
import dev.icekeel.table.value.Quantities;
import java.util.Optional;
import java.util.stream.Stream;

/** What each depth would read, to be said before it starts. */
final class CheckCosts {
  private static final int CHEAP_SNAPSHOTS = 1000;
  private static final int CHEAP_FILES = 100_000;

  /** How much dearer a file in an object store is than a local one, roughly. */
  private static final int REMOTE_FACTOR = 5;

  private CheckCosts() {}

  /** Whether a check to the depth of files may start unasked. */
  static boolean isCheap(Table table) {
    int factor = table.metadataFile().localPath().isPresent() ? 1 : REMOTE_FACTOR;
    return table.metadata().snapshots().inOrder().size() <= CHEAP_SNAPSHOTS / factor
        && total(table, "total-data-files") <= CHEAP_FILES / factor;
  }

  static String of(Depth depth, Table table, Optional<Report> report) {
    Optional<Amount> known = report.flatMap(Report::storage).map(CheckCosts::contentOf);
    long currentFiles = total(table, "total-data-files") + total(table, "total-delete-files");
    Amount content = known.orElse(new Amount(currentFiles, total(table, "total-files-size")));
    String about = known.isPresent() ? "" : "at least ";
    String files = about + Quantities.count(content.files(), "file");
    return switch (depth) {
      case METADATA ->
          "Metadata: reads the manifests of "
              + Quantities.count(table.metadata().snapshots().inOrder().size(), "snapshot");
      case FILES -> "Files: also lists the table’s folder, for " + files;
      case FOOTERS -> "Footers: also opens " + files;
      case DATA -> "Data: also reads every row, " + about + Quantities.size(content.bytes());
    };
  }

  private static Amount contentOf(StorageUse storage) {
    return Stream.of(StorageCategory.CURRENT, StorageCategory.PINNED, StorageCategory.HISTORY)
        .flatMap(category -> storage.amount(category).stream())
        .reduce(Amount.NONE, Amount::plus);
  }

  private static long total(Table table, String counter) {
    return table
        .metadata()
        .currentSnapshot()
        .map(snapshot -> snapshot.counter(counter).orElse(0))
        .orElse(0L);
  }
}
