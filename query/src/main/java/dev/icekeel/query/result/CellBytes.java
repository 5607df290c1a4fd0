package dev.icekeel.query.result;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Rows as bytes, for a temporary file that this process alone reads back. */
public final class CellBytes {
  private static final Cell.Kind[] KINDS = Cell.Kind.values();

  // A scalar's tag is the index of its kind.
  private static final int NULL = -1;
  private static final int STRUCT = -2;
  private static final int LIST = -3;
  private static final int MAP = -4;

  private interface Item<T> {
    T read() throws IOException;
  }

  private CellBytes() {}

  public static void write(Row row, DataOutput out) throws IOException {
    write(row.cells(), out);
  }

  public static Row read(DataInput in) throws IOException {
    return new Row(list(in, () -> cell(in)));
  }

  private static void write(List<Cell> cells, DataOutput out) throws IOException {
    out.writeInt(cells.size());
    for (Cell cell : cells) {
      write(cell, out);
    }
  }

  private static void write(Cell cell, DataOutput out) throws IOException {
    switch (cell) {
      case Cell.Null _ -> out.writeByte(NULL);
      case Cell.Scalar scalar -> {
        out.writeByte(Arrays.asList(KINDS).indexOf(scalar.kind()));
        write(scalar.value(), out);
      }
      case Cell.Struct struct -> {
        out.writeByte(STRUCT);
        out.writeInt(struct.fields().size());
        for (Cell.Field field : struct.fields()) {
          write(field.name(), out);
          write(field.value(), out);
        }
      }
      case Cell.ListOf list -> {
        out.writeByte(LIST);
        write(list.elements(), out);
      }
      case Cell.MapOf map -> {
        out.writeByte(MAP);
        out.writeInt(map.entries().size());
        for (Cell.Entry entry : map.entries()) {
          write(entry.key(), out);
          write(entry.value(), out);
        }
      }
    }
  }

  private static void write(String text, DataOutput out) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static Cell cell(DataInput in) throws IOException {
    int tag = in.readByte();
    return switch (tag) {
      case NULL -> new Cell.Null();
      case STRUCT -> new Cell.Struct(list(in, () -> new Cell.Field(text(in), cell(in))));
      case LIST -> new Cell.ListOf(list(in, () -> cell(in)));
      case MAP -> new Cell.MapOf(list(in, () -> new Cell.Entry(cell(in), cell(in))));
      default -> new Cell.Scalar(KINDS[tag], text(in));
    };
  }

  private static String text(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, UTF_8);
  }

  private static <T> List<T> list(DataInput in, Item<T> item) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      items.add(item.read());
    }
    return Collections.unmodifiableList(items);
  }
}
