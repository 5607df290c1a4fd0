package dev.icekeel.diagnose.layout;

import dev.icekeel.table.TableState;
import dev.icekeel.table.metadata.Snapshot;
import dev.icekeel.table.metadata.TableMetadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A total along the line of history that the selected snapshot is on, as its writers summed it up.
 */
public record Growth(Measure measure, List<Point> points) {
  static final int MOST_POINTS = 80;

  public enum Measure {
    /** In data files, whether or not a delete file removes them. */
    ROWS("total-records"),
    DATA_FILES("total-data-files"),
    /** Of data and delete files. */
    BYTES("total-files-size");

    private final String key;

    Measure(String key) {
      this.key = key;
    }
  }

  public enum When {
    EARLIER,
    SELECTED,
    LATER
  }

  /**
   * A snapshot, or the one with the highest total in a run of them.
   *
   * @param value empty where the summary has no such total
   * @param run how many snapshots it stands for
   */
  public record Point(Snapshot snapshot, OptionalLong value, When when, int run) {}

  public static List<Growth> of(TableState state) {
    return of(state, MOST_POINTS);
  }

  static List<Growth> of(TableState state, int mostPoints) {
    TableMetadata metadata = state.table().metadata();
    List<Snapshot> own = state.snapshot().map(metadata.snapshots()::ancestry).orElse(List.of());
    List<Snapshot> main =
        metadata.currentSnapshot().map(metadata.snapshots()::ancestry).orElse(List.of());
    boolean onMain =
        !own.isEmpty()
            && main.size() >= own.size()
            && main.get(main.size() - own.size()).id() == own.getFirst().id();
    List<Snapshot> line = List.copyOf((onMain ? main : own).reversed());
    return Stream.of(Measure.values())
        .map(measure -> along(line, own.size() - 1, measure, mostPoints))
        .toList();
  }

  private static Growth along(List<Snapshot> line, int selected, Measure measure, int mostPoints) {
    int count = Math.min(mostPoints, line.size());
    List<Point> points = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      int from = (int) (i * line.size() / count);
      int to = (int) ((i + 1) * line.size() / count);
      When when = to <= selected ? When.EARLIER : from > selected ? When.LATER : When.SELECTED;
      Snapshot shown =
          when == When.SELECTED
              ? line.get(selected)
              : Collections.max(
                  line.subList(from, to),
                  Comparator.comparingLong(snapshot -> snapshot.counter(measure.key).orElse(-1)));
      points.add(new Point(shown, shown.counter(measure.key), when, to - from));
    }
    return new Growth(measure, List.copyOf(points));
  }
}
