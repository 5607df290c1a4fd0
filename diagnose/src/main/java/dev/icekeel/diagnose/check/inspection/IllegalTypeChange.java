package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Snapshot;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A change of a column's type that the specification does not allow. */
public record IllegalTypeChange(Column column, Type before) {
  /**
   * Along one line of snapshots only: replacing a table starts a new line, and may retype freely.
   */
  static List<IllegalTypeChange> along(List<Snapshot> line, Schemas schemas, Schema now) {
    List<Schema> earlier =
        line.stream()
            .flatMap(snapshot -> snapshot.schemaId().stream().boxed())
            .distinct()
            .flatMap(id -> schemas.byId(id).stream())
            .toList();
    return Column.allOf(now).stream()
        .flatMap(
            column ->
                earlier.stream()
                    .map(schema -> schema.findType(column.id()))
                    .filter(before -> before != null && !isLegal(before, column.type()))
                    .limit(1)
                    .map(before -> new IllegalTypeChange(column, before)))
        .toList();
  }

  private static boolean isLegal(Type before, Type after) {
    if (before.typeId() == Type.TypeID.UNKNOWN) {
      return true;
    }
    if (!before.isPrimitiveType() || !after.isPrimitiveType()) {
      return before.typeId() == after.typeId();
    }
    boolean isZoneless =
        after.equals(Types.TimestampType.withoutZone())
            || after.equals(Types.TimestampNanoType.withoutZone());
    return (before.typeId() == Type.TypeID.DATE && isZoneless)
        || TypeUtil.isPromotionAllowed(before, after.asPrimitiveType());
  }
}
