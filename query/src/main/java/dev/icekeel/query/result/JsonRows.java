package dev.icekeel.query.result;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Writes rows as a JSON array of objects, one on each line. */
public final class JsonRows implements RowWriter {
  private final Appendable out;
  private final List<String> names;
  private boolean empty = true;

  public JsonRows(Appendable out, List<ResultColumn> columns) {
    this.out = out;
    this.names = RowWriter.names(columns);
  }

  @Override
  public void write(Row row) throws IOException {
    List<Cell.Field> fields =
        IntStream.range(0, names.size())
            .mapToObj(i -> new Cell.Field(names.get(i), row.get(i)))
            .toList();
    out.append(empty ? "[\n  " : ",\n  ").append(new Cell.Struct(fields).json());
    empty = false;
  }

  @Override
  public void finish() throws IOException {
    out.append(empty ? "[]\n" : "\n]\n");
  }
}
