package dev.icekeel.table.file.orc;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.apache.orc.OrcProto;

/** Names the footer's flat list of types by walking it as the tree that it encodes. */
final class OrcTypeTree {
  private static final int MAX_DEPTH = 200;

  private final OrcProto.Footer footer;
  private final List<OrcProto.ColumnStatistics> byColumn;
  private final List<OrcFooter.Column> columns = new ArrayList<>();

  private OrcTypeTree(OrcProto.Footer footer, List<OrcProto.ColumnStatistics> byColumn) {
    this.footer = footer;
    this.byColumn = byColumn;
  }

  /** The columns with the statistics of the whole file, or of one stripe. */
  static List<OrcFooter.Column> of(
      OrcProto.Footer footer, List<OrcProto.ColumnStatistics> statistics) throws IOException {
    var walk = new OrcTypeTree(footer, statistics);
    walk.addChildren(footer.getTypes(0), List.of());
    return List.copyOf(walk.columns);
  }

  private void addChildren(OrcProto.Type parent, List<String> parentPath) throws IOException {
    for (int child = 0; child < parent.getSubtypesCount(); child++) {
      int index = parent.getSubtypes(child);
      // ORC numbers columns in the order of this walk, which also rules out a cycle.
      if (index != columns.size() + 1 || parentPath.size() > MAX_DEPTH) {
        throw new IOException("types are not a tree");
      }
      List<String> path =
          Stream.concat(parentPath.stream(), Stream.of(name(parent, child))).toList();
      columns.add(column(index, path));
      addChildren(footer.getTypes(index), path);
    }
  }

  private static String name(OrcProto.Type parent, int child) {
    return switch (parent.getKind()) {
      case STRUCT -> parent.getFieldNames(child);
      case LIST -> "element";
      case MAP -> child == 0 ? "key" : "value";
      default -> String.valueOf(child);
    };
  }

  private OrcFooter.Column column(int index, List<String> path) {
    OrcProto.Type type = footer.getTypes(index);
    OrcProto.ColumnStatistics statistics =
        index < byColumn.size()
            ? byColumn.get(index)
            : OrcProto.ColumnStatistics.getDefaultInstance();
    List<String> range = statistics.getNumberOfValues() > 0 ? range(statistics) : List.of();
    return new OrcFooter.Column(
        path,
        type.getAttributesList().stream()
            .filter(pair -> pair.getKey().equals("iceberg.id"))
            .mapToInt(pair -> Integer.parseInt(pair.getValue()))
            .findFirst(),
        type.getKind() == OrcProto.Type.Kind.DECIMAL
            ? "decimal(" + type.getPrecision() + ", " + type.getScale() + ")"
            : type.getKind().name().toLowerCase(Locale.ROOT),
        statistics.hasNumberOfValues()
            ? OptionalLong.of(statistics.getNumberOfValues())
            : OptionalLong.empty(),
        !statistics.hasHasNull() || statistics.getHasNull(),
        range.stream().findFirst(),
        range.stream().skip(1).findFirst());
  }

  /** The least and the greatest value, for the types whose statistics state them exactly. */
  private static List<String> range(OrcProto.ColumnStatistics statistics) {
    var whole = statistics.getIntStatistics();
    if (whole.hasMinimum() && whole.hasMaximum()) {
      return List.of(Long.toString(whole.getMinimum()), Long.toString(whole.getMaximum()));
    }
    var real = statistics.getDoubleStatistics();
    if (real.hasMinimum() && real.hasMaximum()) {
      return List.of(Double.toString(real.getMinimum()), Double.toString(real.getMaximum()));
    }
    var text = statistics.getStringStatistics();
    if (text.hasMinimum() && text.hasMaximum()) {
      return List.of(text.getMinimum(), text.getMaximum());
    }
    var decimal = statistics.getDecimalStatistics();
    if (decimal.hasMinimum() && decimal.hasMaximum()) {
      return List.of(decimal.getMinimum(), decimal.getMaximum());
    }
    var date = statistics.getDateStatistics();
    if (date.hasMinimum() && date.hasMaximum()) {
      return List.of(
          LocalDate.ofEpochDay(date.getMinimum()).toString(),
          LocalDate.ofEpochDay(date.getMaximum()).toString());
    }
    return List.of();
  }
}
