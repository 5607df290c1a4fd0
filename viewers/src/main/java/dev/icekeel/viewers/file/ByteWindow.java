package dev.icekeel.viewers.file;

import dev.icekeel.table.file.ByteRange;
import dev.icekeel.table.io.StoredFile;
import dev.icekeel.viewers.task.Failures;
import dev.icekeel.viewers.task.TaskSlot;
import dev.icekeel.viewers.task.Tasks;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The stretch of a file around what is on screen, fetched in the background. */
final class ByteWindow {
  private static final int MARGIN_BYTES = 32 * 1024;

  private final StoredFile file;
  private final TaskSlot slot;
  private final Runnable onChange;
  private ByteRange held = new ByteRange(0, 0);
  private ByteRange requested = held;
  private byte[] bytes = new byte[0];
  private Optional<String> failure = Optional.empty();

  ByteWindow(Tasks tasks, StoredFile file, Runnable onChange) {
    this.file = file;
    this.slot = tasks.slot();
    this.onChange = onChange;
  }

  /** The byte at an offset, or -1 while it is not here. */
  int byteAt(long offset) {
    return held.contains(offset) ? bytes[(int) (offset - held.offset())] & 0xff : -1;
  }

  /** The bytes of a short range, if they are all here. */
  Optional<ByteBuffer> bytesOf(ByteRange range) {
    return range.liesWithin(held.offset(), held.end())
        ? Optional.of(
            ByteBuffer.wrap(bytes)
                .slice((int) (range.offset() - held.offset()), (int) range.length()))
        : Optional.empty();
  }

  /** Why the last fetch failed. */
  Optional<String> failure() {
    return failure;
  }

  void cover(ByteRange visible) {
    if (visible.liesWithin(requested.offset(), requested.end())) {
      return;
    }
    var wanted =
        ByteRange.between(
            Math.max(0, visible.offset() - MARGIN_BYTES),
            Math.min(file.length(), visible.end() + MARGIN_BYTES));
    requested = wanted;
    failure = Optional.empty();
    slot.start(
        "Reading bytes",
        _ -> file.read(wanted.offset(), (int) wanted.length()),
        fetched -> {
          held = wanted;
          bytes = fetched;
          onChange.run();
        },
        cause -> {
          failure = Optional.of(Failures.message(cause));
          onChange.run();
        });
  }
}
