package dev.icekeel.query.ready;

import dev.icekeel.catalog.TableName;
import dev.icekeel.catalog.folder.FolderCatalog;
import dev.icekeel.catalog.source.LoadedTable;
import dev.icekeel.catalog.source.SourceSpec;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.query.trino.TrinoNames;
import dev.icekeel.table.Table;
import java.util.Optional;

/**
 * How other engines find a table.
 *
 * @param name its name in a catalog; the tables below a folder have none that an engine knows
 * @param copiedTo the table's folder, if that is not where its metadata says it is
 */
record TableAddress(
    Optional<TableName> name, String inTrino, String metadataFile, Optional<String> copiedTo) {
  static TableAddress of(LoadedTable table) {
    Optional<Table> read = table.readableTable();
    String file = read.map(each -> each.metadataFile().location()).orElse(table.metadataFile());
    boolean isCopy =
        read.flatMap(each -> each.metadata().location())
            .filter(
                recorded ->
                    !Locations.canonical(recorded).equals(Locations.canonical(table.folder())))
            .isPresent();
    boolean isInCatalog =
        !table.name().namespace().isEmpty() && !(table.source().catalog() instanceof FolderCatalog);
    return new TableAddress(
        isInCatalog ? Optional.of(table.name()) : Optional.empty(),
        TrinoNames.of(table.source().trinoProperties(), table.name()).table(""),
        // A source prints itself without the credentials that an address may hold.
        SourceSpec.of(file).toString(),
        isCopy ? Optional.of(SourceSpec.of(table.folder()).toString()) : Optional.empty());
  }
}
