package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.catalog.folder.MetadataFolder;
import dev.icekeel.catalog.folder.MetadataVersion;
import dev.icekeel.catalog.folder.VersionHint;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.table.metadata.MetadataLogEntry;
import dev.icekeel.table.metadata.MetadataParser;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import dev.icekeel.table.work.Parallel;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The metadata files beside the open one that its log does not account for.
 *
 * @param newer those that descend from the open file, the newest first
 * @param forked those of the same table that are on another line
 * @param foreign those of other tables
 */
public record Versions(
    Optional<VersionHint> hint,
    List<Version> newer,
    List<Version> forked,
    List<MetadataVersion> foreign) {
  /**
   * What another metadata file of the table says.
   *
   * @param parent the name of the file that it replaced
   */
  public record Version(
      StoredFile file, OptionalLong number, Optional<String> parent, Optional<Snapshot> current) {
    public String name() {
      return FileNames.of(file.path());
    }
  }

  /** Lists the folder, and reads only the files that could matter. */
  public static Versions read(CheckContext table) {
    TableMetadata metadata = table.metadata();
    MetadataFolder folder = table.loaded().metadataFolder(table.progress());
    String open = FileNames.of(table.metadataFile().path());
    Set<String> line =
        metadata.metadataLog().stream()
            .map(entry -> FileNames.of(entry.file()))
            .collect(Collectors.toCollection(HashSet::new));
    line.add(open);
    // The file before is looked at all the same, for a table that was recreated over another's log.
    Optional<String> previous =
        metadata.metadataLog().reversed().stream()
            .findFirst()
            .map(entry -> FileNames.of(entry.file()))
            .filter(name -> !name.equals(open));
    previous.ifPresent(line::remove);
    long logStart =
        metadata.metadataLog().stream()
            .map(MetadataLogEntry::writtenAt)
            .findFirst()
            .or(metadata::lastUpdated)
            .orElse(Instant.EPOCH)
            .toEpochMilli();
    var versions =
        new Versions(folder.hint(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<StoredFile> others =
        folder.files().stream().filter(file -> !line.contains(FileNames.of(file.path()))).toList();
    Parallel.each(
        others,
        2 * table.storage().parallelism(),
        "Reading metadata files",
        table.progress(),
        MetadataVersion::read,
        version -> {
          if (version.uuid().isPresent()
              && metadata.uuid().isPresent()
              && !version.uuid().get().equalsIgnoreCase(metadata.uuid().get())) {
            versions.foreign.add(version);
          } else if (version.lastUpdatedMillis().orElse(-1) >= logStart
              && !previous.equals(Optional.of(version.name()))) {
            versions.add(version, open);
          }
        });
    return versions;
  }

  /** Reads a metadata file of this table, and adds it as newer than the open one or as forked. */
  private void add(MetadataVersion version, String open) {
    Optional<TableMetadata> other = MetadataParser.read(version.file()).decoded();
    if (other.isEmpty()) {
      return;
    }
    List<String> log =
        other.get().metadataLog().stream().map(entry -> FileNames.of(entry.file())).toList();
    Optional<String> parent = log.reversed().stream().findFirst();
    boolean isNewer = log.contains(open) || startsAfter(log, version, open);
    (isNewer ? newer : forked)
        .add(new Version(version.file(), version.number(), parent, other.get().currentSnapshot()));
  }

  /**
   * Whether a log starts after the open file. A log keeps only its last entries, so a distant
   * descendant no longer names that file.
   */
  private static boolean startsAfter(List<String> log, MetadataVersion version, String open) {
    OptionalLong start =
        log.isEmpty() ? version.number() : MetadataVersion.numberOf(log.getFirst());
    return start.orElse(-1) > MetadataVersion.numberOf(open).orElse(Long.MAX_VALUE);
  }
}
