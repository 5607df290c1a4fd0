package dev.icekeel.query;

import dev.icekeel.query.result.CellBytes;
import dev.icekeel.query.result.Row;
import dev.icekeel.table.work.MemoryBudget;
import dev.icekeel.table.work.Progress;
import dev.icekeel.table.work.Refusal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of a query, computed only as far as it is read. The rows so far are kept in a temporary
 * file, so that they can be read again and take none of the heap.
 */
public final class FetchedRows {
  /** Where a batch of rows lies in the file. */
  private record Batch(long offset, int length, int rows) {}

  private final QueryResult result;
  private final Execution execution;
  private final NavigableMap<Long, Batch> batchesByFirstRow = new TreeMap<>();

  /** Rows that the query has given and the file does not hold yet. */
  private List<Row> latest = List.of();

  private long kept;
  private @Nullable Path file;
  private volatile OptionalLong total = OptionalLong.empty();

  FetchedRows(QueryResult result, Execution execution) {
    this.result = result;
    this.execution = execution;
  }

  /** Present once the last row has been reached. Never waits. */
  public OptionalLong total() {
    return total;
  }

  /** Up to {@code count} rows, and fewer if they are large. Empty only at the end. */
  public synchronized List<Row> rows(long first, int count, Progress progress) {
    try {
      while (first >= kept + latest.size() && total.isEmpty()) {
        keepLatest();
        fetch(Math.toIntExact(first + count - kept), progress);
      }
      long start = first >= kept ? kept : Objects.requireNonNull(batchesByFirstRow.floorKey(first));
      List<Row> batch =
          first >= kept ? latest : read(Objects.requireNonNull(batchesByFirstRow.get(start)));
      return batch.subList(
          Math.clamp(first - start, 0, batch.size()),
          Math.clamp(first - start + count, 0, batch.size()));
    } catch (IOException e) {
      throw new Refusal(
          "The rows so far cannot be kept in the temporary folder: " + Refusal.reasonOf(e), e);
    }
  }

  private void fetch(int count, Progress progress) {
    latest = result.next(count, MemoryBudget.BATCH_BYTES, progress);
    if (latest.size() < count
        && latest.stream().mapToLong(Row::bytes).sum() < MemoryBudget.BATCH_BYTES) {
      total = OptionalLong.of(kept + latest.size());
    }
  }

  private void keepLatest() throws IOException {
    if (latest.isEmpty()) {
      return;
    }
    var bytes = new ByteArrayOutputStream();
    var output = new DataOutputStream(bytes);
    for (Row row : latest) {
      CellBytes.write(row, output);
    }
    try (RandomAccessFile rows = open()) {
      long end = rows.length();
      rows.seek(end);
      rows.write(bytes.toByteArray());
      batchesByFirstRow.put(kept, new Batch(end, bytes.size(), latest.size()));
    }
    kept += latest.size();
    latest = List.of();
  }

  private List<Row> read(Batch batch) throws IOException {
    byte[] bytes = new byte[batch.length()];
    try (RandomAccessFile rows = open()) {
      rows.seek(batch.offset());
      rows.readFully(bytes);
    }
    var input = new DataInputStream(new ByteArrayInputStream(bytes));
    List<Row> rows = new ArrayList<>();
    while (rows.size() < batch.rows()) {
      rows.add(CellBytes.read(input));
    }
    return rows;
  }

  private RandomAccessFile open() throws IOException {
    if (file == null) {
      file = execution.temporaryFile();
    }
    return new RandomAccessFile(file.toFile(), "rw");
  }
}
