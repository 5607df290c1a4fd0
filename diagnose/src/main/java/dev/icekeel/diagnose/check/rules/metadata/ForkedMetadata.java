package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.SnapshotLogEntry;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** A commit that lost a race leaves a sibling too, so only one with some sign of life counts. */
final class ForkedMetadata extends Check implements CheckStage.OnVersions {
  ForkedMetadata() {
    super(Rule.FORKED_METADATA);
  }

  @Override
  public void versions(CheckContext table, Versions versions) {
    Set<String> names =
        versions.aside().stream().map(Versions.Version::name).collect(Collectors.toSet());
    Set<String> parents =
        versions.aside().stream()
            .flatMap(version -> version.parent().stream())
            .collect(Collectors.toSet());
    OptionalLong open = MetadataVersion.numberOf(table.metadataFile().path());
    for (Versions.Version tip : versions.aside()) {
      Optional<Snapshot> stranded = tip.current().filter(snapshot -> isStranded(table, snapshot));
      boolean isRival = table.loaded().isNewestInFolder() && tip.number().equals(open);
      if (!parents.contains(tip.name())
          && (isRival
              || stranded.isPresent()
              || tip.parent().filter(names::contains).isPresent())) {
        table
            .fault(this, tip.file().path())
            .at(new NodeAddress.OfMetadataFile(tip.file().path()))
            .says(
                "This metadata file is not on the line that leads to {}. {}{}",
                FileNames.of(table.metadataFile().path()),
                isRival
                    ? "Both have one version number, and only a catalog knows which was committed."
                    : "It is possible that a commit was lost.",
                stranded
                    .map(snapshot -> " Its snapshot " + snapshot.id() + " is not in the table.")
                    .orElse(""))
            .repair(
                repairs ->
                    repairs
                        .repoint(tip.name())
                        .after(
                            "Suspend orphan cleanup, and see whether the writer reported success. If it did, append its files again or, where nothing was written since:"))
            .warning();
      }
    }
  }

  /** One from before the retained history may simply have expired. */
  private static boolean isStranded(CheckContext table, Snapshot snapshot) {
    List<SnapshotLogEntry> log = table.metadata().snapshotLog();
    return table.metadata().snapshots().byId(snapshot.id()).isEmpty()
        && (log.isEmpty() || snapshot.committedAt().isAfter(log.getFirst().madeCurrentAt()));
  }
}
