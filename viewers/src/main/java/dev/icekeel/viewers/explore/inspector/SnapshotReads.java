package dev.icekeel.viewers.explore.inspector;

import dev.icekeel.diagnose.layout.ColumnRanges;
import dev.icekeel.table.TableState;
import dev.icekeel.table.scan.DeleteIndex;
import dev.icekeel.viewers.task.Tasks;
import dev.icekeel.viewers.task.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all files of a snapshot have in common, read once when first asked for. */
final class SnapshotReads implements AutoCloseable {
  private final TableState state;
  private final Tasks tasks;
  final Shared<DeleteIndex> deletes;
  final Shared<Optional<ColumnRanges>> ranges;

  SnapshotReads(TableState state, Tasks parent) {
    this.state = state;
    tasks = parent.scope();
    deletes =
        new Shared<>(
            "Reading delete manifests",
            task -> DeleteIndex.read(state.table(), state.snapshot().orElseThrow(), task));
    ranges =
        new Shared<>("Finding the range of each column", task -> ColumnRanges.ofTable(state, task));
  }

  TableState state() {
    return state;
  }

  @Override
  public void close() {
    tasks.close();
  }

  /**
   * A result that outlasts the inspector that asked for it, so that stepping through files does not
   * start it again.
   */
  final class Shared<T> {
    private final String name;
    private final Work<T> work;
    private final List<Consumer<T>> onDone = new ArrayList<>();
    private final List<Consumer<Throwable>> onFailure = new ArrayList<>();
    private @Nullable T result;

    private Shared(String name, Work<T> work) {
      this.name = name;
      this.work = work;
    }

    void then(Consumer<T> done, Consumer<Throwable> failed) {
      if (result != null) {
        done.accept(result);
        return;
      }
      onDone.add(done);
      onFailure.add(failed);
      if (onDone.size() == 1) {
        tasks.start(
            name,
            work,
            value -> {
              result = value;
              tell(onDone, value);
            },
            failure -> tell(onFailure, failure));
      }
    }

    private <V> void tell(List<Consumer<V>> waiting, V outcome) {
      List<Consumer<V>> told = List.copyOf(waiting);
      onDone.clear();
      onFailure.clear();
      told.forEach(each -> each.accept(outcome));
    }
  }
}
