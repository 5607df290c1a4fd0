package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.diagnose.check.finding.Depth;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.Inspection;
import dev.icekeel.diagnose.check.inspection.Stage;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.value.Quantities;
import java.util.Optional;

final class StalePointer extends Check implements Stage.OnVersions {
  StalePointer() {
    super(
        "stale-pointer",
        Depth.FILES,
        "The catalog or the version hint names an older metadata file than the newest.");
  }

  @Override
  public void versions(Inspection table, Versions versions) {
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
}
