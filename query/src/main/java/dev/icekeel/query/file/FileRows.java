package dev.icekeel.query.file;

import dev.icekeel.query.relation.FileCounts;
import dev.icekeel.query.relation.Relation;
import dev.icekeel.query.relation.ScanRequest;
import dev.icekeel.query.relation.StatementContext;
import dev.icekeel.table.rows.FileColumn;
import dev.icekeel.table.rows.RowFile;
import dev.icekeel.table.rows.RowRanges;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The rows of one file under its own names and types, whatever table it belongs to. */
public final class FileRows implements Relation {
  private final RowFile file;
  private final Types.StructType columns;

  public FileRows(RowFile opened) {
    var ids = new AtomicInteger();
    this.file =
        opened.with(opened.columns().stream().map(column -> renumbered(column, ids)).toList());
    this.columns = struct(file.columns());
  }

  private static FileColumn renumbered(FileColumn column, AtomicInteger ids) {
    return column.with(
        OptionalInt.of(ids.incrementAndGet()),
        column.children().stream().map(child -> renumbered(child, ids)).toList());
  }

  private static Types.StructType struct(List<FileColumn> fields) {
    return Types.StructType.of(
        fields.stream()
            .map(field -> Types.NestedField.optional(id(field), field.name(), type(field)))
            .toList());
  }

  private static Type type(FileColumn column) {
    return switch (column.shape()) {
      case FileColumn.Leaf leaf when leaf.encoding() == FileColumn.Encoding.UNSIGNED ->
          Types.DecimalType.of(20, 0);
      case FileColumn.Leaf leaf -> leaf.type();
      case FileColumn.Struct struct -> struct(struct.fields());
      case FileColumn.ListOf list ->
          Types.ListType.ofOptional(id(list.element()), type(list.element()));
      case FileColumn.MapOf map ->
          Types.MapType.ofOptional(
              id(map.key()), id(map.value()), type(map.key()), type(map.value()));
      case FileColumn.Foreign _ -> Types.UnknownType.get();
    };
  }

  private static int id(FileColumn column) {
    return column.id().orElseThrow();
  }

  @Override
  public Types.StructType columns() {
    return columns;
  }

  @Override
  public String select(ScanRequest request, StatementContext context) throws SQLException {
    for (FileColumn column : file.columns().stream().flatMap(FileColumn::tree).toList()) {
      if (column.shape() instanceof FileColumn.Foreign) {
        context.notice(
            column.name()
                + " holds "
                + column.describe()
                + ", which Iceberg does not have, and shows as NULL.");
      }
    }
    var files = new FileSet(new ReadRequest(columns.fields(), request.neededIds()), context);
    FileSet.Member member =
        files.add(
            file, PartitionValues.NONE, RowRanges.first(request.limit().orElse(Long.MAX_VALUE)));
    context.count(new FileCounts(1, 0));
    return "SELECT * EXCLUDE (file, pos) FROM (" + files.select(List.of(member), false) + ")";
  }
}
