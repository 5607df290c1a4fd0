package dev.icekeel.query.engine;

import dev.icekeel.table.work.MemoryBudget;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBTableFunctionState;
import org.jspecify.annotations.Nullable;

/**
 * The one table function through which a database reads every {@link JavaScan}. A function cannot
 * be dropped, so its argument says which scan is meant.
 */
final class JavaScans
    implements DuckDBTableFunction<JavaScans.Entry, JavaScans.Run, JavaScans.Worker> {
  private static final String FUNCTION = "icekeel_rows";

  /** A thread holds a stripe or a row group of the file that it reads. */
  private static final long HEAP_FOR_A_THREAD = 200L << 20;

  record Entry(JavaScan scan, Consumer<RuntimeException> failures) {}

  /** One pass over a scan, which DuckDB's threads share. */
  record Run(List<Integer> columns, AtomicInteger nextPart) {}

  /** What one of DuckDB's threads is reading. */
  static final class Worker implements DuckDBTableFunctionState {
    private JavaScan.@Nullable Part part;

    private int fill(JavaScan scan, Run run, DuckDBDataChunkWriter chunk) {
      while (true) {
        if (part == null) {
          int index = run.nextPart().getAndIncrement();
          if (index >= scan.parts()) {
            return 0;
          }
          part = scan.open(index, run.columns());
        }
        int rows = part.fill(chunk);
        if (rows > 0) {
          return rows;
        }
        close();
      }
    }

    @Override
    public void close() {
      if (part != null) {
        part.close();
        part = null;
      }
    }
  }

  private final Map<Long, Entry> entries = new ConcurrentHashMap<>();
  private final AtomicLong numbers = new AtomicLong();

  void register(Connection connection) throws SQLException {
    try (var builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(FUNCTION)
          .withParameter(Long.class)
          .withProjectionPushdown()
          .withFunction(this)
          .register(connection);
    }
  }

  /** Returns the scan's number. */
  long add(JavaScan scan, Consumer<RuntimeException> failures) {
    long number = numbers.incrementAndGet();
    entries.put(number, new Entry(scan, failures));
    return number;
  }

  void remove(long number) {
    entries.remove(number);
  }

  /** The FROM item that reads a scan. */
  static String call(long number) {
    return FUNCTION + "(" + number + ")";
  }

  @Override
  public Entry bind(DuckDBTableFunctionBindInfo table) throws SQLException {
    Entry entry = entries.get(table.getParameter(0).getLong());
    if (entry == null) {
      throw new CancellationException("The result has been closed");
    }
    entry.scan().describe(table);
    return entry;
  }

  @Override
  public Run init(DuckDBTableFunctionInitInfo run) {
    Entry entry = run.getBindData();
    run.setMaxThreads(
        Math.clamp(MemoryBudget.HEAP_BYTES / HEAP_FOR_A_THREAD, 1, entry.scan().parts()));
    return new Run(
        LongStream.range(0, run.getColumnCount())
            .mapToObj(i -> Math.toIntExact(run.getColumnIndex(i)))
            .toList(),
        new AtomicInteger());
  }

  @Override
  public Worker localInit(DuckDBTableFunctionInitInfo run) {
    return new Worker();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) {
    Entry entry = call.getBindData();
    Worker worker = call.getLocalInitData();
    // DuckDB's own threads come without a context class loader, which the codecs' libraries use.
    Thread.currentThread().setContextClassLoader(JavaScans.class.getClassLoader());
    try {
      return worker.fill(entry.scan(), call.getInitData(), chunk);
    } catch (RuntimeException e) {
      // DuckDB fails the query, but keeps only the exception's text.
      entry.failures().accept(e);
      throw e;
    }
  }
}
