package dev.icekeel.catalog.folder;

import dev.icekeel.catalog.CatalogEntry;
import dev.icekeel.catalog.ListedCatalog;
import dev.icekeel.catalog.NameListing;
import dev.icekeel.catalog.Pointer;
import dev.icekeel.catalog.TableName;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.work.Progress;
import java.util.List;
import java.util.Optional;

/** A table that was opened by its own folder or metadata file. */
public final class SingleTableCatalog extends ListedCatalog {
  private final TableName name;
  private final Pointer pointer;

  public SingleTableCatalog(Pointer pointer) {
    this.pointer = pointer;
    this.name = new TableName(List.of(), nameOf(pointer));
  }

  private static String nameOf(Pointer pointer) {
    boolean isFolder = pointer.target() == Pointer.Target.METADATA_FOLDER;
    String folder = isFolder ? pointer.path() : FileNames.folderOf(pointer.path());
    String name =
        FileNames.of(folder).equals("metadata")
            ? FileNames.of(FileNames.folderOf(folder))
            : FileNames.of(pointer.path()).replaceFirst("(\\.gz)?(\\.metadata)?\\.json.*", "");
    return name.isEmpty() ? "t" : name;
  }

  public TableName name() {
    return name;
  }

  @Override
  protected NameListing list(Progress progress) {
    Optional<StoredFile> file =
        pointer.target() == Pointer.Target.METADATA_FOLDER
            ? MetadataFolder.list(pointer.store(), pointer.path(), progress).files().stream()
                .findFirst()
            : Optional.of(pointer.store().open(pointer.path()));
    CatalogEntry.Kind kind = file.map(MetadataVersion::kindOf).orElse(CatalogEntry.Kind.TABLE);
    return new NameListing(List.of(new CatalogEntry(name, kind)), List.of());
  }

  @Override
  public Optional<Pointer> locate(TableName requested, Progress progress) {
    return requested.equals(name) ? Optional.of(pointer) : Optional.empty();
  }
}
