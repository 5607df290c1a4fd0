package dev.icekeel.diagnose.explore;

import dev.icekeel.table.ManifestWalk;
import dev.icekeel.table.TableState;
import dev.icekeel.table.io.Reading;
import dev.icekeel.table.manifest.ListedManifest;
import dev.icekeel.table.manifest.Manifest;
import dev.icekeel.table.manifest.ManifestEntry;
import dev.icekeel.table.manifest.ManifestFile;
import dev.icekeel.table.manifest.ManifestList;
import dev.icekeel.table.scan.Verdict;
import dev.icekeel.table.value.Quantities;
import dev.icekeel.table.work.Progress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * How many of a snapshot's files pass a filter.
 *
 * @param unread how many manifests or lists could not be counted
 * @param fruitful the manifests that hold a file that passes
 * @param barren the manifests that are known to hold none
 */
public record FilterCount(
    FileFilter filter,
    long passing,
    long total,
    int unread,
    List<String> fruitful,
    Set<String> barren) {
  public static FilterCount pending(FileFilter filter) {
    return new FilterCount(filter, 0, 0, 0, List.of(), Set.of());
  }

  public static FilterCount of(TableState state, FileFilter filter, Progress progress) {
    boolean byName = filter instanceof FileFilter.ByName;
    Reading<ManifestList> list = state.manifestList();
    int unread = list.damage().isPresent() ? 1 : 0;
    long passing = 0;
    long total = 0;
    List<ManifestFile> toRead = new ArrayList<>();
    for (ManifestFile manifest : list.decoded().map(ManifestList::manifests).orElse(List.of())) {
      if (filter.judge(manifest).filter(verdict -> !verdict.mayMatch()).isPresent()
          && manifest.files().live().isPresent()) {
        total += manifest.files().live().getAsLong();
      } else if (byName || manifest.content() == ManifestFile.Content.DATA) {
        toRead.add(manifest);
      }
    }
    List<String> fruitful = new ArrayList<>();
    Set<String> barren = new HashSet<>();
    for (Iterator<ListedManifest> read =
            ManifestWalk.over(state.table(), toRead, progress, _ -> {}).manifests().iterator();
        read.hasNext(); ) {
      ListedManifest manifest = read.next();
      long before = passing;
      for (ManifestEntry entry :
          manifest.reading().decoded().map(Manifest::entries).orElse(List.of())) {
        progress.checkCancelled();
        if (byName || entry.isLive()) {
          total++;
          passing +=
              filter.shows(entry) && filter.judge(entry).map(Verdict::mayMatch).orElse(true)
                  ? 1
                  : 0;
        }
      }
      boolean damaged = manifest.reading().damage().isPresent();
      unread += damaged ? 1 : 0;
      if (passing > before) {
        fruitful.add(manifest.listed().path());
      } else if (!damaged) {
        barren.add(manifest.listed().path());
      }
    }
    return new FilterCount(
        filter, passing, total, unread, List.copyOf(fruitful), Set.copyOf(barren));
  }

  /** As in "4 of 11 files may match". */
  public String text() {
    return Quantities.count(passing)
        + " of "
        + Quantities.count(total, "file")
        + (filter instanceof FileFilter.ByPredicate ? " may match" : "")
        + (unread > 0 ? ", more unreadable" : "");
  }
}
