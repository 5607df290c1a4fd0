package dev.icekeel.viewers.file;

import dev.icekeel.table.file.lone.Contents;
import dev.icekeel.table.file.lone.DeleteContent;
import dev.icekeel.table.file.lone.Description;
import dev.icekeel.table.file.lone.LoneFile;
import dev.icekeel.table.file.lone.OrcContent;
import dev.icekeel.table.file.lone.ParquetContent;
import dev.icekeel.table.file.lone.ParquetManifestContent;
import dev.icekeel.table.file.lone.PuffinContent;
import dev.icekeel.table.file.lone.Section;
import dev.icekeel.table.file.lone.ViewContent;
import dev.icekeel.viewers.task.Tasks;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;

/** Chooses the pages that show each kind of file. */
final class FilePages {
  record Page(String title, Supplier<Node> content) {}

  private FilePages() {}

  static List<Page> of(Tasks tasks, LoneFile lone, TableContext context) {
    return of(tasks, lone.contents(), lone.file().length(), context);
  }

  private static List<Page> of(Tasks tasks, Contents contents, long length, TableContext context) {
    return switch (contents) {
      case DeleteContent(Section deletes, Contents structure) ->
          Stream.concat(Stream.of(page(deletes)), of(tasks, structure, length, context).stream())
              .toList();
      case ParquetManifestContent(Description manifest, ParquetContent structure) ->
          Stream.concat(
                  manifest.sections().stream().map(FilePages::page),
                  Stream.of(
                      new Page(
                          "Parquet columns",
                          () -> new ParquetColumnsPane(structure, length, context)),
                      page(structure.rowGroups())))
              .toList();
      case ParquetContent parquet ->
          List.of(
              new Page("Statistics", () -> new ParquetColumnsPane(parquet, length, context)),
              page(parquet.rowGroups()),
              page(parquet.schema()),
              page(parquet.properties()));
      case PuffinContent puffin ->
          List.of(
              new Page("Blobs", () -> new BlobsPane(tasks, puffin.blobs(), context.schemas())),
              page(Section.ofProperties("Properties", puffin.puffin().properties())));
      case ViewContent view ->
          List.of(
              new Page("Definition", () -> new ViewVersionsPane(view.view())),
              page(view.log()),
              page(view.properties()));
      case OrcContent _, Contents.Described _ ->
          contents.describe().sections().stream().map(FilePages::page).toList();
    };
  }

  private static Page page(Section section) {
    return new Page(section.title(), () -> SectionTables.withDetails(section));
  }
}
