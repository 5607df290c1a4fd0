package dev.icekeel.diagnose.layout;

import dev.icekeel.table.NodeAddress;
import dev.icekeel.table.TableState;
import dev.icekeel.table.manifest.ContentFile;
import dev.icekeel.table.work.Progress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/** The data files behind a figure. They are found again when asked for, and not kept. */
public final class FileSelection {
  /** How many files a listing holds at most. */
  public static final int LISTED = 1000;

  private final Membership membership;

  interface Membership {
    boolean includes(long key, ContentFile file);
  }

  public record Member(NodeAddress.OfFile address, String partition, long rows, long bytes) {}

  /** The largest members, largest first, and how many there are in all. */
  public record Listing(List<Member> largest, long total) {}

  FileSelection(Membership membership) {
    this.membership = membership;
  }

  static FileSelection ofKeys(LongStream keys) {
    long[] sorted = keys.sorted().toArray();
    return new FileSelection((key, _) -> Arrays.binarySearch(sorted, key) >= 0);
  }

  /** Takes the state that the figure was made from. */
  public Listing list(TableState state, Progress progress) {
    Comparator<Member> bySize = Comparator.comparingLong(Member::bytes);
    var largest = new PriorityQueue<>(bySize);
    long[] total = {0};
    LiveFiles.walkData(
        state,
        progress,
        (key, entry) -> {
          ContentFile file = entry.file();
          if (membership.includes(key, file)
              && (total[0]++ < LISTED || file.sizeInBytes() > largest.element().bytes())) {
            largest.add(
                new Member(
                    NodeAddress.OfFile.of(state.snapshot().orElseThrow().id(), entry),
                    file.partition().text(),
                    file.recordCount(),
                    file.sizeInBytes()));
            if (largest.size() > LISTED) {
              largest.remove();
            }
          }
        });
    return new Listing(largest.stream().sorted(bySize.reversed()).toList(), total[0]);
  }
}
