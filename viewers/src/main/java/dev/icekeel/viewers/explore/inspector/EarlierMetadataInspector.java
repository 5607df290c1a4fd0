package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.viewers.explore.glossary.Term;
import dev.icekeel.viewers.theme.NodeKind;
import dev.icekeel.viewers.widget.LazyTabs;
import dev.icekeel.viewers.widget.Link;
import dev.icekeel.viewers.widget.Texts;
import java.util.OptionalLong;

/** An earlier metadata file, which can be opened as the table that it was. */
final class EarlierMetadataInspector extends Inspector {
  EarlierMetadataInspector(InspectorContext in, MetadataLogEntry entry) {
    super(in, NodeKind.METADATA_FILE, "Earlier metadata file");
    header.path(entry.file());
    fact("Written", Term.LAST_UPDATED, Quantities.instant(entry.writtenAt()));
    in.tasks()
        .start(
            "Reading the metadata file",
            _ -> Reading.attempt(() -> MetadataParser.read(in.file(entry.file()).get())),
            reading -> {
              reading
                  .damage()
                  .filter(damage -> damage.kind() != Damage.Kind.MISSING)
                  .ifPresent(this::notice);
              reading
                  .decoded()
                  .ifPresent(
                      earlier -> {
                        fact(
                            "Current then",
                            Term.CURRENT_SNAPSHOT,
                            earlier.currentSnapshotId().isPresent()
                                ? in.links().snapshot(earlier.currentSnapshotId())
                                : Texts.muted("none"));
                        fact(
                            "Snapshots",
                            Term.SNAPSHOTS,
                            Quantities.count(earlier.snapshots().inOrder().size()));
                        fact(
                            "The table as it was",
                            Term.METADATA_LOG,
                            new Link(
                                "Open this version",
                                () -> in.session().openMetadataFile(entry.file())));
                      });
            },
            this::notice);
    show(
        new LazyTabs()
            .tab("JSON", () -> JsonTab.of(in, in.file(entry.file())))
            .tab("Bytes", () -> bytes(entry.file())));
    lookFor(entry.file(), OptionalLong.empty(), false);
  }
}
