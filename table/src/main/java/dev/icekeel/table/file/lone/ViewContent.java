package dev.icekeel.table.file.lone;

import static dev.icekeel.table.file.lone.DescriptionCells.code;
import static dev.icekeel.table.file.lone.DescriptionCells.exact;
import static dev.icekeel.table.file.lone.DescriptionCells.pairs;
import static dev.icekeel.table.file.lone.DescriptionCells.time;
import static dev.icekeel.table.file.lone.DescriptionCells.words;

import dev.icekeel.table.file.view.ViewMetadata;

/** A view's metadata file. */
public record ViewContent(ViewMetadata view) implements Contents {
  @Override
  public Description describe() {
    return new Description.Builder()
        .fact("UUID", code(view.uuid()))
        .fact("Format version", exact(view.formatVersion()))
        .fact("Location", code(view.location()))
        .fact("Current version", exact(view.currentVersionId()))
        .section(
            Section.of("Versions", view.versions())
                .column("Version", version -> exact(version.id()))
                .column("Created", version -> time(version.created()))
                .column("Default catalog", version -> code(version.defaultCatalog()))
                .column("Default namespace", version -> words(version.defaultNamespace()))
                .column("Summary", version -> pairs(version.summary()))
                .details(ViewContent::definitions)
                .build())
        .section(SchemaSections.columns(view.current().flatMap(ViewMetadata.Version::schema)))
        .section(log())
        .section(properties())
        .build();
  }

  public static Section columns(ViewMetadata.Version version) {
    return SchemaSections.columns(version.schema());
  }

  public Section log() {
    return Section.of("Version log", view.log())
        .column("Time", entry -> time(entry.time()))
        .column("Version", entry -> exact(entry.versionId()))
        .build();
  }

  public Section properties() {
    return Section.ofProperties("Properties", view.properties());
  }

  private static Section definitions(ViewMetadata.Version version) {
    return Section.of("Definitions", version.definitions())
        .column("Dialect", sql -> words(sql.dialect()))
        .column("SQL", sql -> code(sql.text()))
        .build();
  }
}
