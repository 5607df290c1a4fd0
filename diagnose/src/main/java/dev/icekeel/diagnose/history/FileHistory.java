package dev.icekeel.diagnose.history;

import dev.icekeel.diagnose.index.FileEntries;
import dev.icekeel.diagnose.index.HistoryIndex;
import dev.icekeel.diagnose.index.KnownEntry;
import dev.icekeel.diagnose.index.SnapshotOrder;
import dev.icekeel.table.Table;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.manifest.FileContent;
import dev.icekeel.table.manifest.FileIdentity;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.work.Progress;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.roaringbitmap.RoaringBitmap;

/**
 * The commits that added and removed a data or delete file, and the snapshots that list it.
 *
 * @param index names those snapshots, and has the damage that may hide more
 */
public record FileHistory(HistoryIndex index, List<Event> events, RoaringBitmap listedIn) {
  public static FileHistory of(Table table, ContentFile file, Progress progress) {
    HistoryIndex index = HistoryIndex.ofLists(table, progress);
    FileIdentity identity = FileIdentity.of(file);
    ManifestFile.Content content =
        file.content() == FileContent.DATA
            ? ManifestFile.Content.DATA
            : ManifestFile.Content.DELETES;
    List<FileEntries> found =
        index.entries(content, _ -> true, other -> FileIdentity.of(other).equals(identity));
    return found.isEmpty()
        ? new FileHistory(index, List.of(), new RoaringBitmap())
        : new FileHistory(index, eventsOf(index, found.getFirst()), found.getFirst().snapshots());
  }

  /**
   * Finds what happened to a file by comparing each snapshot with its parent. The snapshot id in an
   * entry is believed only where that cannot be done.
   */
  static List<Event> eventsOf(HistoryIndex index, FileEntries file) {
    SnapshotOrder order = index.order();
    Set<Event> events = new LinkedHashSet<>();
    for (int position = 0; position < order.all().size(); position++) {
      int now = file.timesListedIn(position);
      int before = file.timesListedIn(order.parentOf(position));
      if (now > before && isParentKnown(index, position)) {
        events.add(
            new Event(
                before == 0 ? Event.Kind.ADDED : Event.Kind.ADDED_AGAIN,
                Commit.at(order, position)));
      } else if (now > before) {
        for (KnownEntry entry : file.live().reversed()) {
          Commit claimed = Commit.claimedBy(order, entry.stored());
          if (entry.snapshots().contains(position)
              && events.stream().noneMatch(event -> event.commit().equals(claimed))) {
            events.add(new Event(Event.Kind.ADDED, claimed));
          }
        }
      } else if (now < before && index.isComplete(position)) {
        events.add(new Event(Event.Kind.REMOVED, Commit.at(order, position)));
      }
    }
    for (OptionalLong id : file.removedBy()) {
      Commit claimed = Commit.withId(order, id);
      int position = order.positionOf(claimed.snapshot());
      if (position < 0 || !isParentKnown(index, position)) {
        events.add(new Event(Event.Kind.REMOVED, claimed));
      }
    }
    return List.copyOf(events);
  }

  /** Whether it is known what the table held just before a snapshot. */
  private static boolean isParentKnown(HistoryIndex index, int position) {
    int parent = index.order().parentOf(position);
    return parent >= 0 && index.isComplete(parent);
  }
}
