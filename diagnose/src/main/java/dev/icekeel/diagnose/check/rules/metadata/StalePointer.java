package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

final class StalePointer extends Check implements CheckStage.OnVersions, CheckStage.OnClues {
  StalePointer() {
    super(Rule.STALE_POINTER);
  }

  @Override
  public void versions(CheckContext table, Versions versions) {
    String open = FileNames.of(table.metadataFile().path());
    Optional<Versions.Version> newest = versions.newer().stream().findFirst();
    newest.ifPresent(
        version ->
            table
                .fault(this)
                .says(
                    "The folder holds {} after this one, up to {}. The pointer may be stale, or a commit failed or is under way.",
                    Quantities.count(versions.newer().size(), "metadata file"),
                    version.name())
                .repair(
                    repairs ->
                        repairs
                            .repoint(version.name())
                            .after(
                                "Suspend orphan cleanup. If a writer reported those commits as done, and nothing was written since:"))
                .warning());
    String expected = newest.map(Versions.Version::name).orElse(open);
    versions
        .hint()
        .filter(
            hint ->
                !hint.names(open)
                    && !hint.names(expected)
                    && !hint.names(table.loaded().metadataFile()))
        .ifPresent(
            hint ->
                table
                    .fault(this, hint.file().path())
                    .says(
                        "The version hint {}, but the newest metadata file is {}. Engines that trust the hint read another version, or none.",
                        hint.text().isEmpty() ? "is empty" : "says " + hint.text(),
                        expected)
                    .repair(
                        _ ->
                            new Repair(
                                "With the writers stopped, write "
                                    + MetadataVersion.numberOf(expected).stream()
                                        .mapToObj(Long::toString)
                                        .findFirst()
                                        .orElse(expected)
                                    + " into the hint."))
                    .warning());
  }

  /** Without a catalog, only its manifest list shows that a later metadata file was deleted. */
  @Override
  public void clues(CheckContext table, List<StoredFile> strays) {
    if (!table.loaded().isNewestInFolder()
        || table.loaded().metadata().damage().isPresent()
        || Stream.of(rule(), Rule.FORKED_METADATA, Rule.SHARED_LOCATION)
            .anyMatch(table.faults()::hasFailed)) {
      return;
    }
    LaterCommit.among(strays, table)
        .ifPresent(
            later ->
                table
                    .fault(this, later.list().path())
                    .says(
                        "This manifest list is from a commit after {}, and its snapshot is not in the table. A newer metadata file was lost, or the commit failed or is under way.",
                        table.metadata().snapshots().label(later.parent()))
                    .repair(
                        _ ->
                            new Repair(
                                "Suspend orphan cleanup, and check the table through its catalog. If the writer reported success, restore its metadata file from a backup or an earlier object version, or replay the commit; icekeel dump shows the manifests that it wrote."))
                    .warning());
  }
}
