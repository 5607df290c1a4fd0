package dev.icekeel.table.scan;

import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.ManifestEntry;
import java.util.AbstractList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The delete files that apply to one data file. In an upsert table that is every later one, so data
 * files share their lists, and each notes only where it starts in them. To go through all the
 * deletes of every file takes quadratic time; the methods that this class adds to a list's do not.
 */
public final class ApplyingDeletes extends AbstractList<ManifestEntry> {
  static final ApplyingDeletes NONE = new ApplyingDeletes(List.of());

  /** The deletes of a group from a rank on. There is at least one. */
  record Newest(DeleteGroup group, int rank) {
    static Newest only(ManifestEntry delete) {
      return new Newest(new DeleteGroup(delete), 0);
    }

    List<ManifestEntry> deletes() {
      return group.from(rank);
    }

    ContentFile oldest() {
      return deletes().getFirst().file();
    }
  }

  private final List<Newest> parts;

  ApplyingDeletes(List<Newest> parts) {
    this.parts = List.copyOf(parts);
  }

  static ApplyingDeletes copyOf(List<ManifestEntry> deletes) {
    return deletes instanceof ApplyingDeletes shared
        ? shared
        : new ApplyingDeletes(deletes.stream().map(Newest::only).toList());
  }

  /** Each delete file that applies to any of several data files, once. */
  public static List<ManifestEntry> union(Stream<ApplyingDeletes> ofFiles) {
    Map<DeleteGroup, Integer> lowestRanks = new LinkedHashMap<>();
    ofFiles
        .flatMap(each -> each.parts.stream())
        .forEachOrdered(part -> lowestRanks.merge(part.group(), part.rank(), Math::min));
    return lowestRanks.entrySet().stream()
        .flatMap(lowest -> lowest.getKey().from(lowest.getValue()).stream())
        .distinct()
        .toList();
  }

  /**
   * The delete files of a kind, not counting a deletion vector, in a few lists. Those of one list
   * have the same partition and compare the same columns. None is empty, and each has its oldest
   * first.
   */
  public List<List<ManifestEntry>> groups(FileContent kind) {
    return parts.stream()
        .filter(part -> part.oldest().content() == kind && !part.oldest().isDeletionVector())
        .map(Newest::deletes)
        .toList();
  }

  public boolean hasEqualityDeletes() {
    return !groups(FileContent.EQUALITY_DELETES).isEmpty();
  }

  public Optional<ContentFile> vector() {
    return parts.stream().map(Newest::oldest).filter(ContentFile::isDeletionVector).findFirst();
  }

  public boolean includes(ManifestEntry delete) {
    return parts.stream().anyMatch(part -> part.group().rankOf(delete) >= part.rank());
  }

  @Override
  public ManifestEntry get(int index) {
    int left = index;
    for (Newest part : parts) {
      List<ManifestEntry> deletes = part.deletes();
      if (left < deletes.size()) {
        return deletes.get(left);
      }
      left -= deletes.size();
    }
    throw new IndexOutOfBoundsException(index);
  }

  @Override
  public Iterator<ManifestEntry> iterator() {
    return parts.stream().flatMap(part -> part.deletes().stream()).iterator();
  }

  @Override
  public int size() {
    return parts.stream().mapToInt(part -> part.deletes().size()).sum();
  }
}
