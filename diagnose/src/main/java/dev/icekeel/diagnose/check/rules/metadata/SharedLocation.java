package dev.icekeel.diagnose.check.rules.metadata;

import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.store.Locations;
import dev.icekeel.diagnose.check.finding.Repair;
import dev.icekeel.diagnose.check.finding.Rule;
import dev.icekeel.diagnose.check.inspection.Check;
import dev.icekeel.diagnose.check.inspection.CheckContext;
import dev.icekeel.diagnose.check.inspection.CheckOptions;
import dev.icekeel.diagnose.check.inspection.CheckStage;
import dev.icekeel.diagnose.check.inspection.FindingBuilder;
import dev.icekeel.diagnose.check.inspection.Versions;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.value.Quantities;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

final class SharedLocation extends Check implements CheckStage.OnVersions, CheckStage.OnStrays {
  SharedLocation() {
    super(Rule.SHARED_LOCATION);
  }

  @Override
  public void versions(CheckContext table, Versions versions) {
    versions.foreign().stream()
        .collect(
            Collectors.groupingBy(
                version -> version.uuid().orElse(""), TreeMap::new, Collectors.toList()))
        .forEach(
            (uuid, files) -> {
              boolean isLater =
                  files.stream()
                      .anyMatch(
                          file ->
                              file.lastUpdatedMillis().orElse(0)
                                  > table
                                      .metadata()
                                      .lastUpdated()
                                      .orElse(Instant.EPOCH)
                                      .toEpochMilli());
              warn(
                  table
                      .fault(this, files.getFirst().file().path())
                      .says(
                          "The folder holds {} of another table, {}, {}. Readers that go by the folder can open the wrong table.",
                          Quantities.count(files.size(), "metadata file"),
                          uuid,
                          isLater
                              ? "which was written to after this one"
                              : "which may have been dropped"));
            });
    List<String> own =
        CheckOptions.Neighbour.of(table.loaded().name(), table.state().table()).folders();
    for (CheckOptions.Neighbour other : table.surroundings().neighbours()) {
      if (!other.name().equals(table.loaded().name())) {
        other.folders().stream()
            .filter(
                folder ->
                    own.stream()
                        .anyMatch(
                            mine ->
                                Locations.below(mine, folder)
                                    .or(() -> Locations.below(folder, mine))
                                    .isPresent()))
            .findFirst()
            .ifPresent(
                folder ->
                    warn(
                        table
                            .fault(this)
                            .says(
                                "The table {} writes to {}, which overlaps this table's folders.",
                                other.name(),
                                folder)));
      }
    }
  }

  @Override
  public void strays(CheckContext table, List<StoredFile> strays) {
    Set<String> folders =
        new HashSet<>(Set.of(FileNames.folderOf(table.metadataFile().location())));
    for (StoredFile file : strays) {
      if (MetadataVersion.isMetadataFile(file.location())
          && folders.add(FileNames.folderOf(file.location()))) {
        warn(
            table
                .fault(this, file.path())
                .says(
                    "A folder inside this table's location holds the metadata of a table of its own."));
      }
    }
  }

  private static void warn(FindingBuilder fault) {
    fault
        .repair(
            _ ->
                new Repair(
                    "Do not remove orphans from either table, or purge it: that deletes the other's files. Move one of them to a location of its own."))
        .warning();
  }
}
