package dev.icekeel.catalog.source;

import static dev.icekeel.sample.Row.row;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.Notice;
import dev.icekeel.sample.TestTable;
import dev.icekeel.table.work.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Small tables, and what opening one gives. */
public final class Tables {
  private Tables() {}

  /** Three metadata files: created, and two appends. */
  public static TestTable twoAppends(Path folder, String recordedAt) {
    return TestTable.in(folder)
        .schema("id long")
        .recordedAt(recordedAt)
        .create()
        .append(row(1))
        .append(row(2));
  }

  public static LoadedTable load(SourceSpec spec) {
    try (Source source = Source.open(spec, Progress.NONE)) {
      return source.loadSelected(Progress.NONE);
    }
  }

  public static LoadedTable load(Path path) {
    return load(SourceSpec.of(path.toString()));
  }

  /** Every name in a source, a view's marked as such. */
  public static List<String> names(SourceSpec spec) {
    try (Source source = Source.open(spec, Progress.NONE)) {
      return source.catalog().allEntries(Progress.NONE).stream()
          .map(entry -> entry.name() + (entry.kind() == CatalogEntry.Kind.VIEW ? " (view)" : ""))
          .toList();
    }
  }

  public static List<Notice.Kind> notices(LoadedTable table) {
    return table.notices().stream().map(Notice::kind).toList();
  }

  public static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to.getParent());
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(from.relativize(file)));
      }
    }
  }
}
