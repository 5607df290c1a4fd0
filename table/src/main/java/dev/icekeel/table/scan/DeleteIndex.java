package dev.icekeel.table.scan;

import dev.icekeel.table.Table;
import dev.icekeel.table.io.Damage;
import dev.icekeel.table.io.FileNames;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.Inheritable;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.manifest.Partition;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The live delete files of one snapshot, arranged to find those that apply to a data file. */
public final class DeleteIndex {
  private final List<ManifestEntry> all = new ArrayList<>();
  private final Map<String, List<ManifestEntry>> byPath = new HashMap<>();
  private final Map<Partition, List<ManifestEntry>> byPartition = new HashMap<>();
  private final List<ManifestEntry> global = new ArrayList<>();
  private final List<ManifestEntry> unplaced = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();

  /** Deletes that could not be read, and the highest sequence number that they can have. */
  private record Gap(Damage damage, long maxSequenceNumber) {}

  private DeleteIndex() {}

  /**
   * Reads every delete manifest of a snapshot. None is pruned: a false summary would revive rows.
   */
  public static DeleteIndex read(Table table, Snapshot snapshot, Progress progress) {
    var index = new DeleteIndex();
    Reading<ManifestList> list = table.manifestList(snapshot);
    List<ManifestFile> manifests = list.decoded().map(ManifestList::manifests).orElse(List.of());
    table
        .manifests(
            manifests.stream()
                .filter(manifest -> manifest.content() == ManifestFile.Content.DELETES)
                .toList(),
            progress)
        .forEach(index::add);
    for (ManifestFile manifest : manifests) {
      if (manifest.content() == ManifestFile.Content.UNKNOWN) {
        index.gaps.add(new Gap(EntryFitness.unknownKind(manifest), Long.MAX_VALUE));
      }
    }
    boolean allFound =
        table.metadata().formatVersion() == 1
            || snapshot.counter("total-delete-files").equals(OptionalLong.of(index.all.size()));
    list.damage()
        .filter(_ -> !allFound)
        .ifPresent(damage -> index.gaps.add(new Gap(damage, Long.MAX_VALUE)));
    return index;
  }

  /** Every live delete file that could be read. */
  public List<ManifestEntry> all() {
    return Collections.unmodifiableList(all);
  }

  /** Faults that may hide data files as well as deletes, and so spoil every scan. */
  List<Damage> misfiledData() {
    return gaps.stream()
        .filter(gap -> gap.maxSequenceNumber() == Long.MAX_VALUE)
        .map(Gap::damage)
        .toList();
  }

  /**
   * The deletes that apply to a data file. It is partial where others may apply too, or where which
   * apply is not defined; such a file's live rows are not known.
   */
  public Reading<List<ManifestEntry>> forFile(ManifestEntry data) {
    if (all.isEmpty() && gaps.isEmpty()) {
      return new Reading.Whole<>(List.of());
    }
    List<ManifestEntry> applying = new ArrayList<>();
    List<Damage> doubts = new ArrayList<>();
    long age = data.dataSequenceNumber().map(Inheritable::value).orElse(0L);
    gaps.stream()
        .filter(gap -> age <= gap.maxSequenceNumber())
        .forEach(gap -> doubts.add(gap.damage()));
    Partition partition = data.file().partition();
    List<ManifestEntry> placed =
        new ArrayList<>(byPath.getOrDefault(data.file().path(), List.of()));
    placed.addAll(byPartition.getOrDefault(partition, List.of()));
    placed.addAll(global);
    for (ManifestEntry delete : placed) {
      sort(delete, data, DeleteScope.byAge(delete, data), applying, doubts);
    }
    for (ManifestEntry delete :
        partition.complete()
            ? unplaced
            : Stream.concat(unplaced.stream(), byPartition.values().stream().flatMap(List::stream))
                .toList()) {
      sort(delete, data, DeleteScope.of(delete, data), applying, doubts);
    }
    List<ManifestEntry> vectors =
        applying.stream().filter(delete -> delete.file().isDeletionVector()).toList();
    if (!vectors.isEmpty()) {
      applying.removeIf(
          delete ->
              delete.file().content() == FileContent.POSITION_DELETES
                  && !delete.file().isDeletionVector());
    }
    if (vectors.stream()
            .map(vector -> vector.file().path() + "@" + vector.file().contentOffset())
            .distinct()
            .count()
        > 1) {
      doubts.add(
          Damage.corrupt(
              data.file().path(),
              "has "
                  + vectors.size()
                  + " deletion vectors where one is allowed, in "
                  + vectors.stream()
                      .map(vector -> FileNames.of(vector.file().path()))
                      .collect(Collectors.joining(" and "))));
    }
    return doubts.isEmpty()
        ? new Reading.Whole<>(List.copyOf(applying))
        : new Reading.Partial<>(List.copyOf(applying), doubts.getFirst());
  }

  private static void sort(
      ManifestEntry delete,
      ManifestEntry data,
      DeleteScope scope,
      List<ManifestEntry> applying,
      List<Damage> doubts) {
    if (scope == DeleteScope.APPLIES) {
      applying.add(delete);
    } else if (scope == DeleteScope.UNDECIDABLE) {
      ManifestEntry lacking =
          data.dataSequenceNumber().isEmpty() || !data.file().partition().complete()
              ? data
              : delete;
      doubts.add(
          Damage.corrupt(
              lacking.manifest().path(),
              "gives no "
                  + (lacking.dataSequenceNumber().isEmpty()
                      ? "sequence number"
                      : "usable partition")
                  + " for "
                  + FileNames.of(lacking.file().path())
                  + ", so it is not known which deletes apply"));
    }
  }

  private void add(Table.ListedManifest manifest) {
    long newest = manifest.listed().sequenceNumber();
    manifest.reading().damage().ifPresent(damage -> gaps.add(new Gap(damage, newest)));
    for (ManifestEntry entry :
        manifest.reading().decoded().map(Manifest::entries).orElse(List.of())) {
      Optional<Damage> unfit = EntryFitness.check(entry, ManifestFile.Content.DELETES);
      if (unfit.isPresent()) {
        gaps.add(new Gap(unfit.get(), Long.MAX_VALUE));
      } else if (entry.isLive()) {
        all.add(entry);
        placeFor(entry).add(entry);
      }
    }
  }

  private List<ManifestEntry> placeFor(ManifestEntry delete) {
    Optional<String> target = delete.file().onlyTarget();
    if (target.isPresent()) {
      return byPath.computeIfAbsent(target.get(), _ -> new ArrayList<>());
    }
    if (DeleteScope.isGlobal(delete)) {
      return global;
    }
    Partition partition = delete.file().partition();
    return partition.complete()
        ? byPartition.computeIfAbsent(partition, _ -> new ArrayList<>())
        : unplaced;
  }
}
