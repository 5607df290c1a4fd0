package dev.icekeel.diagnose.check.inspection;

import dev.icekeel.table.metadata.Column;
import dev.icekeel.table.metadata.Schemas;
import dev.icekeel.table.metadata.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A change of a column's type that the specification does not allow. */
public record IllegalTypeChange(Column column, Type before) {
  /**
   * Finds the illegal changes along one line of snapshots. Other lines do not count, since
   * replacing a table starts a new one and may change types freely.
   */
  static List<IllegalTypeChange> along(List<Snapshot> line, Schemas schemas, Schema now) {
    List<Schema> earlier =
        line.stream()
            .flatMap(snapshot -> snapshot.schemaId().stream().boxed())
            .distinct()
            .flatMap(id -> schemas.byId(id).stream())
            .toList();
    List<IllegalTypeChange> changes = new ArrayList<>();
    for (Column column : Column.allOf(now)) {
      for (Schema schema : earlier) {
        Type before = schema.findType(column.id());
        if (before != null && !isLegal(before, column.type())) {
          changes.add(new IllegalTypeChange(column, before));
          break;
        }
      }
    }
    return changes;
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
