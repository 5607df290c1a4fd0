package dev.icekeel.app.catalogs;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.source.ConnectionTester;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.Source;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.table.work.Progress;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** What a source lists and loads. */
final class Opening {
  private Opening() {}

  static SourceSpec spec(Object source, String... properties) {
    return SourceSpec.of(source.toString())
        .withProperties(
            Arrays.stream(properties)
                .map(each -> each.split("=", 2))
                .collect(Collectors.toMap(each -> each[0], each -> each[1])));
  }

  static List<String> names(SourceSpec spec) {
    try (Source source = Source.open(spec, Progress.NONE)) {
      return source.catalog().allEntries(Progress.NONE).stream()
          .map(entry -> entry.name() + (entry.kind() == CatalogEntry.Kind.VIEW ? " (view)" : ""))
          .toList();
    }
  }

  /** Loads a table of the lake, reading its files from disk. */
  static LoadedTable load(SourceSpec spec, String table, ServedLake lake) {
    try (Source source =
        Source.open(
            spec.withTable(table).withMapping("s3://" + lake.bucket(), lake.folder().toString()),
            Progress.NONE)) {
      return source.loadSelected(Progress.NONE);
    }
  }

  static int snapshots(LoadedTable table) {
    return table.table().metadata().snapshots().inOrder().size();
  }

  /** The failed stage of a connection test, then its message. */
  static String failure(SourceSpec spec) {
    return ConnectionTester.run(() -> Source.open(spec, Progress.NONE), _ -> {}, Progress.NONE)
        .stream()
        .filter(result -> result.outcome() == ConnectionTester.Outcome.FAILED)
        .map(result -> result.stage() + ": " + result.detail())
        .findFirst()
        .orElse("passed");
  }
}
